import clsx from 'clsx';
import { useEffect, useRef, type ReactNode } from 'react';
import { t } from '@/lib/i18n/translate';
import type { QueueEntry } from './queue-entries';
import { SeverityCounts } from '@/components/evidence/severity';
import { VerdictBadge } from '@/components/facts/verdict-badge';

interface ReviewQueueProps {
  entries: QueueEntry[];
  selected: QueueEntry;
  onSelect: (entry: QueueEntry) => void;
}

export function ReviewQueue({ entries, selected, onSelect }: ReviewQueueProps): ReactNode {
  const queue = useRef<HTMLElement>(null);
  useEffect(() => {
    const list = queue.current;
    const row = list?.querySelector<HTMLElement>('[aria-current="true"]');
    if (!list || !row) return;
    if (list.contains(document.activeElement)) row.focus({ preventScroll: true });
    // Only the queue scrolls. The page stays where the reviewer has put it.
    list.scrollTop = Math.min(
      row.offsetTop,
      Math.max(list.scrollTop, row.offsetTop + row.offsetHeight - list.clientHeight),
    );
  }, [selected.key]);

  const titles = { completed: t('Completed, worst first'), other: t('Other work') };
  return (
    <nav
      ref={queue}
      aria-label={t('Review queue')}
      className="relative max-h-60 overflow-y-auto rounded-xl bg-sunken p-1 half:sticky half:top-14 half:max-h-[calc(100vh-4.5rem)]"
    >
      {entries.map((entry, index) => (
        <div key={entry.key} className="[contain-intrinsic-size:auto_3rem] [content-visibility:auto]">
          {entry.group !== entries[index - 1]?.group && (
            <h3 className="px-2 pt-1.5 pb-1 text-xs font-medium text-muted">{titles[entry.group]}</h3>
          )}
          <button
            type="button"
            aria-current={entry === selected}
            tabIndex={entry === selected ? 0 : -1}
            onClick={() => onSelect(entry)}
            className={clsx(
              'block w-full rounded-lg border px-2 py-1.5 text-left -outline-offset-2',
              entry === selected ? 'border-line-strong bg-surface' : 'border-transparent hover:bg-hover',
            )}
          >
            <span className="flex justify-between gap-2 text-xs text-muted">
              <span className="truncate">
                {entry.taskId ? [entry.taskId, entry.owner].filter(Boolean).join(' · ') : t('No task held')}
              </span>
              <SeverityCounts counts={entry.counts} />
            </span>
            <span className="line-clamp-2 wrap-anywhere">{entry.subject}</span>
            {entry.onBoard && <VerdictBadge task={entry.onBoard} />}
          </button>
        </div>
      ))}
    </nav>
  );
}
