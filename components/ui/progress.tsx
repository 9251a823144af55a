import type { ReactNode } from 'react';
import { sum } from 'remeda';
import { t } from '@/lib/i18n/translate';
import type { Column } from '@/lib/team/columns';
import type { FindingTally } from '@/lib/team/model';

/** Completed work is green only where its audit has found no error. */
export function Progress({
  counts,
  findings,
}: {
  counts: Record<Column, number>;
  findings?: FindingTally;
}): ReactNode {
  const total = sum(Object.values(counts));
  if (total === 0) return <span className="text-xs text-muted">{t('No tasks')}</span>;
  const share = (count: number): { width: string } => ({ width: `${(100 * count) / total}%` });
  return (
    <span className="flex shrink-0 items-center gap-2 text-xs text-muted tabular-nums">
      <span>{t('{completed} of {total} completed', { completed: counts.completed, total })}</span>
      <span aria-hidden className="flex h-1.5 w-20 overflow-hidden rounded-full bg-line">
        <span
          className={!findings ? 'bg-muted' : findings.counts.error > 0 ? 'bg-bad' : 'bg-good'}
          style={share(counts.completed)}
        />
      </span>
    </span>
  );
}
