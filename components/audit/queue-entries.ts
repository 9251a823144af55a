import type { Outputs } from '@/components/api/trpc';
import type { Severity } from '@/lib/findings';
import { countBySeverity, queueOf } from '@/lib/audit/queue';
import { t } from '@/lib/i18n/translate';
import { ownerOf } from '@/lib/team/members';
import type { Task, Team } from '@/lib/team/model';

export interface QueueEntry {
  /** What stands for it in the URL. */
  key: string;
  taskId?: string;
  subject: string;
  group: 'completed' | 'other' | 'team';
  counts: Record<Severity, number>;
  onBoard?: Task;
  owner?: string;
}

export const WHOLE_TEAM = 'all';

/** Completed tasks, and after them whatever else a reviewer should see: findings elsewhere, and deleted tasks. */
export function entriesOf(
  { tasks, members }: Team,
  { findings, deleted, hasLooseWork }: Outputs['audit']['get'],
): QueueEntry[] {
  const onBoard = queueOf(tasks, findings).map(({ task, counts, findings: own }) => {
    const group = task.status === 'completed' ? ('completed' as const) : ('other' as const);
    const entry = { key: task.id, taskId: task.id, subject: task.subject, group, counts, onBoard: task };
    return {
      ...entry,
      owner: ownerOf(members, task),
      listed: group === 'completed' || own.length > 0 || task.verdict,
    };
  });
  const loose = countBySeverity(findings.filter(({ taskIds }) => taskIds.length === 0));
  const entries = [
    ...onBoard.filter(({ group }) => group === 'completed'),
    ...onBoard.filter(({ group, listed }) => group === 'other' && listed),
    ...(hasLooseWork
      ? [{ key: 'none', subject: t('Outside any task'), group: 'other' as const, counts: loose }]
      : []),
    ...queueOf(deleted, findings).map(({ task: { id, subject }, counts }) => {
      return { key: id, taskId: id, subject, group: 'other' as const, counts, owner: t('deleted') };
    }),
  ];
  const whole = {
    key: WHOLE_TEAM,
    subject: t('Every changed file'),
    group: 'team' as const,
    counts: countBySeverity([]),
  };
  return tasks.some(({ status }) => status !== 'pending') || entries.length > 0 ? [whole, ...entries] : [];
}
