import { memo, useSyncExternalStore, type ReactNode } from 'react';
import { formatMoment, formatTimeOfDay } from '@/lib/i18n/format';
import { describeAge } from '@/lib/team/describe';

const TICK_MS = 5000;

/** One timer for all, so that the same moment never shows two ages on one screen. */
const listeners = new Set<() => void>();
let timer: ReturnType<typeof setInterval> | undefined;

function onTick(listener: () => void): () => void {
  if (listeners.size === 0) timer = setInterval(() => listeners.forEach((notify) => notify()), TICK_MS);
  listeners.add(listener);
  return () => {
    listeners.delete(listener);
    if (listeners.size === 0) clearInterval(timer);
  };
}

/** The time, rounded down to the last tick, for whatever has to move with it. */
export function useTick(): number {
  return useSyncExternalStore(
    onTick,
    () => Date.now() - (Date.now() % TICK_MS),
    () => 0,
  );
}

export function Ago({ time }: { time: number }): ReactNode {
  const age = describeAge(time, useTick());
  return <Time time={time}>{age}</Time>;
}

/** The time of day, with the date unless that is today. */
export function Clock({ time }: { time: number }): ReactNode {
  const date = new Date(time);
  const isToday = useSyncExternalStore(onTick, () => date.toDateString() === new Date().toDateString());
  return <Time time={time}>{isToday ? formatTimeOfDay(time) : formatMoment(time)}</Time>;
}

const Time = memo(function Time({ time, children }: { time: number; children: string }): ReactNode {
  const date = new Date(time);
  return (
    <time dateTime={date.toISOString()} title={formatMoment(time)} className="whitespace-nowrap tabular-nums">
      {children}
    </time>
  );
});
