/** What the Lead agent needs of a person. */
import { t } from '@/lib/i18n/translate';
import { describeFailure } from '../causes';
import { failureOf, isStopped, tasksHeldBy } from '../members';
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
  const failure = lead && failureOf(lead);
  const isDone = tasks.every(({ status }) => status === 'completed');
  if (!failure || isDone || tasksHeldBy(tasks, lead.id).length > 0) return [];
  return [
    {
      kind: 'lead-failed',
      message: t('The Lead’s last turn failed, with tasks still open'),
      evidence: describeFailure(failure, lead.lastTurn?.code),
      since: lead.lastTurn?.time ?? 0,
      taskIds: [],
      memberId: lead.id,
      fix: { kind: 'retry', memberId: lead.id },
    },
  ];
}
