import clsx from 'clsx';
import { useEffect, useRef, type ReactNode } from 'react';
import { useDrafts } from '@/components/state/review-drafts';
import { t } from '@/lib/i18n/translate';
import type { QueueEntry } from './queue-entries';
import { SeverityCounts } from '@/components/facts/severity';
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
    const [outer, inner] = [list.getBoundingClientRect(), row.getBoundingClientRect()];
    list.scrollBy(
      Math.min(inner.left - outer.left, Math.max(0, inner.right - outer.right)),
      Math.min(inner.top - outer.top, Math.max(0, inner.bottom - outer.bottom)),
    );
  }, [selected.key]);

  const drafted = new Set(
    useDrafts()[0].flatMap(({ taskId, comment }) => (comment.text.trim() ? taskId : [])),
  );
  const titles = { completed: t('Completed, worst first'), other: t('Other work'), team: undefined };
  return (
    <nav
      ref={queue}
      aria-label={t('Review queue')}
      data-queue
      className="overflow-auto rounded-xl bg-sunken p-1 max-wide:flex wide:sticky wide:top-14 wide:max-h-[calc(100vh-4.5rem)]"
    >
      {entries.map((entry, index) => (
        <div
          key={entry.key}
          className={clsx(
            'shrink-0 [contain-intrinsic-size:auto_3rem] [content-visibility:auto]',
            entry.group === 'team' ? 'max-wide:w-32' : 'max-wide:w-44',
          )}
        >
          {titles[entry.group] && entry.group !== entries[index - 1]?.group && (
            <h3 className="px-2 pt-1.5 pb-1 text-xs font-medium text-muted max-wide:sr-only">
              {titles[entry.group]}
            </h3>
          )}
          <button
            type="button"
            aria-current={entry === selected}
            tabIndex={entry === selected ? 0 : -1}
            onClick={() => onSelect(entry)}
            className={clsx(
              'flex w-full flex-col max-wide:h-full rounded-lg border px-2 py-1.5 text-left -outline-offset-2',
              entry === selected ? 'border-line-strong bg-surface' : 'border-transparent hover:bg-hover',
            )}
          >
            <span className="flex w-full justify-between gap-2 text-xs text-muted">
              <span className="truncate">
                {entry.taskId
                  ? [entry.taskId, entry.owner].filter(Boolean).join(' · ')
                  : entry.group === 'team'
                    ? t('The whole Team')
                    : t('No task held')}
              </span>
              <SeverityCounts counts={entry.counts} />
            </span>
            <span className="line-clamp-2 wrap-anywhere">{entry.subject}</span>
            <VerdictBadge verdict={entry.onBoard?.verdict} />
            {drafted.has(entry.key) && <span className="text-xs text-warn">{t('Has draft comments')}</span>}
          </button>
        </div>
      ))}
    </nav>
  );
}
