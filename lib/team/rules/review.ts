/** What a review, or the audit, asks of the Lead. These hold long after a Team has stopped. */
import { joinSentences } from '@/lib/i18n/format';
import { say, t } from '@/lib/i18n/translate';
import { isStopped } from '@/lib/team/members';
import { isOpenRequest } from '@/lib/team/verdicts';
import type { Finding, Situation } from './rule';

export const REVIEW_RULES = [requestedChanges, auditErrors];

function requestedChanges({ tasks }: Situation): Finding[] {
  return tasks.flatMap(({ id, status, verdicts = [] }) => {
    const requests = status === 'completed' ? verdicts.filter(isOpenRequest) : [];
    if (requests.length === 0) return [];
    const count = requests.reduce((sum, { commentCount = 0 }) => sum + commentCount, 0);
    return {
      kind: 'changes-requested',
      message: t('{reviewer} asked for changes to {task}', {
        reviewer: requests.map(({ reviewer }) => reviewer),
        task: id,
      }),
      evidence: joinSentences(
        ...requests.map(({ note }) => note),
        count > 0 && t('{count, plural, one {# comment} other {# comments}} on lines.', { count }),
      ),
      since: Math.max(...requests.map(({ time, importedAt = time }) => importedAt)),
      taskIds: [id],
      fix: { kind: 'send-back', taskId: id },
    };
  });
}

function auditErrors({ findings, tasks }: Situation): Finding[] {
  return (findings?.errors ?? []).flatMap(({ taskId, time, ...words }) => {
    const task = tasks.find(({ id }) => id === taskId);
    // Each of these has an item of its own, with the better remedy.
    if (task?.status === 'completed' ? task.verdicts?.some(isOpenRequest) : task?.changed?.crossings)
      return [];
    return {
      kind: 'audit-error',
      message: taskId
        ? t('The audit has found an error in {task}', { task: taskId })
        : t('The audit has found an error outside any task'),
      evidence: say(words),
      since: time,
      taskIds: task ? [task.id] : [],
      fix: { kind: 'review', taskId: taskId ?? 'none' },
    };
  });
}

/** A Lead that is still in its turn may add more tasks. A copy was opened to be reviewed, and needs no telling. */
export function finishedTeam({ tasks, members, link }: Situation): Finding[] {
  const [lead] = members;
  const isDone = tasks.every(({ status }) => status === 'completed');
  const unreviewed = tasks.filter(({ verdict }) => verdict?.state !== 'current').length;
  const hasStopped = lead && isStopped(lead) && members.every(({ status }) => status !== 'running');
  if (!isDone || unreviewed === 0 || !hasStopped || link.state === 'copy') return [];
  return [
    {
      kind: 'finished',
      message: t('Finished, and ready for review'),
      evidence: t('{count, plural, one {# task has} other {# tasks have}} no verdict yet.', {
        count: unreviewed,
      }),
      since: Math.max(...tasks.map(({ since }) => since)),
      taskIds: [],
      fix: { kind: 'review' },
    },
  ];
}
