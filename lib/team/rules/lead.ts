/** What the Lead agent needs of a person. */
import { t } from '@/lib/i18n/translate';
import { describeCutOff, describeFailure } from '@/lib/team/causes';
import { failureOf, isStopped, tasksHeldBy } from '@/lib/team/members';
import type { Finding, Situation } from './rule';

const WAITING_WORDS = {
  approval: {
    now: 'The Lead is waiting for an approval',
    lastSeen: 'The Lead was last seen waiting for an approval',
  },
  question: {
    now: 'The Lead is waiting for an answer',
    lastSeen: 'The Lead was last seen waiting for an answer',
  },
} as const;

export function leadWaiting({ members: [lead], link }: Situation): Finding[] {
  if (!lead?.waiting) return [];
  const { kind, text, command, since, isOverdue } = lead.waiting;
  const evidence = command === undefined ? text : `${command} — ${text}`;
  const item = {
    evidence,
    since,
    taskIds: [],
    memberId: lead.id,
    fix: { kind: 'answer' },
  } satisfies Partial<Finding>;
  if (isOverdue)
    return [
      { ...item, kind: 'question-open', message: t('The Lead went on without an answer to its question') },
    ];
  // A question that a stopped dsh left open is not waiting for anyone.
  if (link.state === 'lead-not-loaded' || link.since !== undefined || isStopped(lead)) return [];
  const message = t(WAITING_WORDS[kind][lead.status === 'running' ? 'now' : 'lastSeen']);
  return [{ ...item, kind: 'lead-waiting', message }];
}

/** Where the Lead holds a task, the item about that task says the same. */
export function leadFailed({ members: [lead], tasks }: Situation): Finding[] {
  const isDone = tasks.every(({ status }) => status === 'completed');
  if (!lead || isDone || tasksHeldBy(tasks, lead.id).length > 0) return [];
  const { id: memberId, lastTurn } = lead;
  const item = { kind: 'lead-failed', taskIds: [], memberId } satisfies Partial<Finding>;
  const failure = failureOf(lead);
  if (failure !== undefined) {
    const message = t('The Lead’s last turn failed, with tasks still open');
    const evidence = describeFailure(failure, lastTurn?.code);
    return [{ ...item, message, evidence, since: lastTurn?.time ?? 0, fix: { kind: 'retry', memberId } }];
  }
  // Whoever interrupts the Lead knows that it has stopped. An idle Lead's log may not show the end of its turn yet.
  const isUnmeant =
    lastTurn?.outcome !== 'aborted' && (lastTurn?.outcome !== 'open' || lead.status === 'inactive');
  const evidence = isStopped(lead) && isUnmeant ? describeCutOff(lead) : undefined;
  if (evidence === undefined) return [];
  const message = t('The Lead’s last turn was cut short, with tasks still open');
  // dsh ends such a turn only when it loads the Lead again, which must not make this a new item.
  return [
    {
      ...item,
      message,
      evidence,
      since: lead.lastActedAt ?? lastTurn?.time ?? 0,
      fix: { kind: 'continue', memberId },
    },
  ];
}
