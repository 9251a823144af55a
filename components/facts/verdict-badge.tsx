import clsx from 'clsx';
import { Check, History, MessageSquareWarning } from 'lucide-react';
import type { ReactNode } from 'react';
import { t } from '@/lib/i18n/translate';
import { describeVerdict } from '@/lib/team/describe-reviews';
import type { ReviewTally } from '@/lib/team/summary';
import type { BoardVerdict } from '@/lib/team/verdicts';

export function VerdictBadge({ verdict }: { verdict?: Pick<BoardVerdict, 'decision' | 'state'> }): ReactNode {
  if (!verdict) return null;
  const [Icon, colour] =
    verdict.state !== 'current'
      ? [History, verdict.state === 'overtaken' ? 'text-warn' : 'text-muted']
      : verdict.decision === 'accepted'
        ? [Check, 'text-good']
        : [MessageSquareWarning, 'text-warn'];
  return (
    <span className={clsx('inline-flex items-center gap-1 text-xs font-medium', colour)}>
      <Icon aria-hidden className="size-3 shrink-0" />
      {describeVerdict(verdict)}
    </span>
  );
}

/** Where the review of a Team's completed tasks stands. */
export function describeReviews(
  { accepted, requested, changed }: ReviewTally,
  completed: number,
  isFinished: boolean,
): string[] {
  if (accepted + requested + changed === 0) return isFinished ? [t('not reviewed')] : [];
  return [
    t('{accepted} of {total} accepted', { accepted, total: completed }),
    requested > 0 && t('{count} with changes requested', { count: requested }),
    changed > 0 && t('{count} changed since review', { count: changed }),
  ].filter((words) => words !== false);
}
