/** Standing orders that could not be carried out. */
import { t } from '@/lib/i18n/translate';
import { nameOf } from '@/lib/team/members';
import type { Finding, Situation } from './rule';

const TROUBLE_WORDS = {
  'owner-failed': '{name} had failed when the task became ready, so nothing was done.',
  'owner-gone': '{name} was no longer a teammate when the task became ready, so nothing was done.',
  'task-changed': 'Its brief or its write scopes have changed since you chose {name}, so nothing is done.',
  refused: 'dsh did not give the task to {name}.',
  untold: '{name} has the task, but dsh did not confirm that it was told.',
} as const;

export function failedOrders({ tasks, members }: Situation): Finding[] {
  return tasks.flatMap(({ id: taskId, order }): Finding[] => {
    if (!order?.trouble) return [];
    const { why, since } = order.trouble;
    return [
      {
        kind: 'order-failed',
        message: t('The standing order for {task} was not carried out', { task: taskId }),
        evidence: t(TROUBLE_WORDS[why], { name: nameOf(members, order.ownerId) }),
        since,
        taskIds: [taskId],
        fix:
          why === 'untold' ? { kind: 'tell', taskId, memberId: order.ownerId } : { kind: 'reassign', taskId },
        otherFix: { kind: 'cancel-order', taskId },
      },
    ];
  });
}
