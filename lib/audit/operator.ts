/** Who is behind the journal's entries. */
import type { JournalEntry } from '@/lib/team/actions';
import type { Actor, Approval } from './model';

export function operatorOf({ action, actor }: Pick<JournalEntry, 'action' | 'actor'>): Actor {
  const reason = 'reason' in action ? action.reason : undefined;
  return { kind: 'operator', reason, ...(actor.kind === 'standing-order' && { isStandingOrder: true }) };
}

export function withAnswerers(
  approvals: Approval[],
  journal: readonly JournalEntry[],
  leadId: string,
): Approval[] {
  const answers = journal.filter(
    ({ action, outcome }) => action.kind === 'answer' && outcome.status === 'applied',
  );
  return approvals.map((approval) => {
    const answer = answers.find(({ action }) => 'askedAt' in action && action.askedAt === approval.time);
    return answer && approval.actorId === leadId ? { ...approval, answeredBy: operatorOf(answer) } : approval;
  });
}
