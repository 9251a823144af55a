/** What is drawn in a lane, and the legend that explains it. */
import clsx from 'clsx';
import { RotateCcw } from 'lucide-react';
import type { CSSProperties, ReactNode } from 'react';
import { useUrlActions } from '@/components/state/url-state';
import type { Holding, Revision } from '@/lib/audit/model';
import type { Span } from '@/lib/audit/timeline';
import { formatDuration, formatMoment } from '@/lib/i18n/format';
import { t } from '@/lib/i18n/translate';

export const LOOKS = {
  completed: 'border-good bg-good-soft',
  held: 'border-accent bg-accent-soft',
  left: 'border-dashed border-muted bg-sunken',
  stopped: 'bg-[repeating-linear-gradient(135deg,var(--warn)_0_1px,transparent_1px_6px)] opacity-30',
  turn: 'h-[3px] rounded-full bg-muted/70',
  agents: 'h-[3px] bg-[repeating-linear-gradient(90deg,var(--muted)_0_2px,var(--surface)_2px_5px)]',
  person: 'h-[7px] bg-warn',
};

interface HoldingBarProps {
  holding: Holding;
  name: string;
  span: Span;
  style: CSSProperties;
}

export function HoldingBar({ holding, name, span, style }: HoldingBarProps): ReactNode {
  const { select } = useUrlActions();
  const { taskId, to, endedBy } = holding;
  const look = to === undefined ? 'held' : endedBy === 'complete' ? 'completed' : 'left';
  const values = {
    task: taskId,
    name,
    from: formatMoment(span.from),
    duration: formatDuration(span.to - span.from),
  };
  const label = {
    held: t('{task}: held by {name} since {from}', values),
    completed: t('{task}: held by {name} from {from}, and completed after {duration}', values),
    left: t('{task}: held by {name} from {from}, and given up after {duration}', values),
  }[look];
  return (
    <button
      type="button"
      title={label}
      aria-label={label}
      onClick={() => select({ task: taskId })}
      style={style}
      className={clsx(
        '@container absolute h-5 min-w-1 overflow-hidden rounded border text-left text-[0.6875rem] leading-none whitespace-nowrap hover:brightness-95',
        LOOKS[look],
      )}
    >
      <span className="hidden px-1 @[2.75rem]:inline">{taskId}</span>
      <span className="hidden text-center @[0.875rem]:block @[2.75rem]:hidden">
        {taskId.replace('task-', '')}
      </span>
    </button>
  );
}

export function ReopenMark({ reopening, style }: { reopening: Revision; style: CSSProperties }): ReactNode {
  const { select } = useUrlActions();
  const label = t('{task}: reopened at {time}', {
    task: reopening.taskId,
    time: formatMoment(reopening.time),
  });
  return (
    <button
      type="button"
      title={label}
      aria-label={label}
      onClick={() => select({ task: reopening.taskId })}
      style={style}
      className="pointer-events-auto absolute -translate-1/2 rounded-full border border-warn bg-warn-soft p-0.5 text-warn"
    >
      <RotateCcw aria-hidden className="size-2.5" strokeWidth={3} />
    </button>
  );
}

export function Legend(): ReactNode {
  const bar = 'h-2.5 rounded-xs border';
  const keys = [
    [clsx(bar, LOOKS.completed), t('Completed')],
    [clsx(bar, LOOKS.held), t('Still held')],
    [clsx(bar, LOOKS.left), t('Handed over or released')],
    [clsx('h-2.5', LOOKS.stopped, 'opacity-100!'), t('Holder stopped')],
    [LOOKS.turn, t('In a turn')],
    [LOOKS.agents, t('Waiting for agents')],
    [LOOKS.person, t('Waiting for a person')],
  ];
  return (
    <ul className="mt-1 flex flex-wrap gap-x-3 gap-y-0.5 text-[0.6875rem] text-muted">
      {keys.map(([look, words]) => (
        <li key={words} className="flex items-center gap-1">
          <span aria-hidden className={clsx('w-3.5', look)} /> {words}
        </li>
      ))}
      <li className="flex items-center gap-1">
        <RotateCcw aria-hidden className="size-2.5 text-warn" strokeWidth={3} /> {t('Reopened')}
      </li>
    </ul>
  );
}
