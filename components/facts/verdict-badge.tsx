import clsx from 'clsx';
import { Check, History, MessageSquareWarning } from 'lucide-react';
import type { ReactNode } from 'react';
import { describeDecision } from '@/lib/audit/describe';
import { standingVerdict } from '@/lib/team/verdicts';
import { t } from '@/lib/i18n/translate';
import type { Task } from '@/lib/team/model';

export function VerdictBadge({ task }: { task: Task }): ReactNode {
  if (!task.verdict) return null;
  const decision = standingVerdict(task)?.decision;
  const [Icon, colour] =
    decision === undefined
      ? [History, 'text-muted']
      : decision === 'accepted'
        ? [Check, 'text-good']
        : [MessageSquareWarning, 'text-warn'];
  return (
    <span className={clsx('inline-flex items-center gap-1 text-xs font-medium', colour)}>
      <Icon aria-hidden className="size-3 shrink-0" />
      {decision ? describeDecision(decision) : t('Changed since its review')}
    </span>
  );
}
