import { useSyncExternalStore, type ReactNode } from 'react';

const TICK_MS = 5000;
const UNITS = [
  ['year', 365 * 86_400],
  ['month', 30 * 86_400],
  ['day', 86_400],
  ['hour', 3600],
  ['minute', 60],
] as const;
const relative = new Intl.RelativeTimeFormat('en', { style: 'narrow' });

function onTick(listener: () => void): () => void {
  const timer = setInterval(listener, TICK_MS);
  return () => clearInterval(timer);
}

function ageOf(time: number): string {
  const seconds = (Date.now() - time) / 1000;
  const [unit, length] = UNITS.find(([, size]) => seconds >= size) ?? [];
  return unit && length ? relative.format(-Math.floor(seconds / length), unit) : 'just now';
}

export function Ago({ time }: { time: number }): ReactNode {
  const age = useSyncExternalStore(onTick, () => ageOf(time));
  return <Time time={time}>{age}</Time>;
}

/** The time of day, with the date unless that is today. */
export function Clock({ time }: { time: number }): ReactNode {
  const date = new Date(time);
  const isToday = useSyncExternalStore(onTick, () => date.toDateString() === new Date().toDateString());
  const text = date.toLocaleString(
    undefined,
    isToday ? { timeStyle: 'medium' } : { dateStyle: 'medium', timeStyle: 'short' },
  );
  return <Time time={time}>{text}</Time>;
}

function Time({ time, children }: { time: number; children: string }): ReactNode {
  const date = new Date(time);
  return (
    <time
      dateTime={date.toISOString()}
      title={date.toLocaleString()}
      className="whitespace-nowrap tabular-nums"
    >
      {children}
    </time>
  );
}
