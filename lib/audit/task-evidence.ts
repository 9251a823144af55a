/** The part of an audit that concerns one task. */
import type { Audit, AuditedTask, Write } from './model';
import { indexPeriods } from './periods';

export type TaskEvidence = Pick<
  Audit,
  | 'revisions'
  | 'attempts'
  | 'holdings'
  | 'writes'
  | 'shellWrites'
  | 'commands'
  | 'toolErrors'
  | 'approvals'
  | 'messages'
  | 'findings'
  | 'operatorActions'
  | 'verdicts'
> & {
  task?: AuditedTask;
  /** Writes that a finding on it rests on, and that were made under another task or under none. */
  relatedWrites: Write[];
};

/** A file that most tasks write would otherwise list every one of those writes under each of them. */
const MAX_RELATED = 6;

/** Indexes the audit once, and returns a look-up. With no task, it gives what was done while none was held. */
export function indexEvidence(audit: Audit): (taskId: string | undefined) => TaskEvidence {
  const single = <T extends { taskId?: string }>(items: T[]): ((taskId?: string) => T[]) =>
    indexBy(items, ({ taskId }) => [taskId]);
  const [revisions, attempts, holdings, verdicts] = [
    single(audit.revisions),
    single(audit.attempts),
    single(audit.holdings),
    single(audit.verdicts),
  ];
  const [writes, shellWrites, commands] = [
    byTask(audit.writes),
    byTask(audit.shellWrites),
    byTask(audit.commands),
  ];
  const [toolErrors, messages, findings] = [
    byTask(audit.toolErrors),
    byTask(audit.messages),
    byTask(audit.findings),
  ];
  const approvals = byTask(audit.approvals);
  const tasks = new Map(audit.tasks.map((task) => [task.id, task]));
  const holdingsAt = indexPeriods(audit.holdings);
  const operatorActions = indexBy(audit.operatorActions, ({ action, time }) => {
    if ('taskId' in action && action.taskId) return [action.taskId];
    if (action.kind !== 'interrupt') return [];
    // It stopped the work on whatever the member held.
    return holdingsAt(time).flatMap(({ taskId, ownerId, to }) =>
      ownerId === action.memberId && time !== to ? taskId : [],
    );
  });
  const writesAt = indexBy(audit.writes, ({ source }) => [source.seq]);

  return (taskId) => {
    const cited = findings(taskId).flatMap(({ path, sources }) =>
      sources.length > MAX_RELATED
        ? []
        : sources.flatMap(({ log, seq }) =>
            writesAt(seq).filter((write) => write.source.log === log && write.path === path),
          ),
    );
    return {
      task: tasks.get(taskId ?? ''),
      revisions: revisions(taskId),
      attempts: attempts(taskId),
      holdings: holdings(taskId),
      writes: writes(taskId),
      relatedWrites: [...new Set(cited)]
        .filter(({ taskIds }) => (taskId === undefined ? taskIds.length > 0 : !taskIds.includes(taskId)))
        .sort((a, b) => a.time - b.time),
      shellWrites: shellWrites(taskId),
      commands: commands(taskId),
      toolErrors: toolErrors(taskId),
      approvals: approvals(taskId),
      messages: messages(taskId),
      findings: findings(taskId),
      operatorActions: operatorActions(taskId),
      verdicts: verdicts(taskId),
    };
  };
}

/** What belongs to no task is found under `undefined`. */
export function byTask<T extends { taskIds: string[] }>(
  items: readonly T[],
  idsOf = (item: T): string[] => item.taskIds,
): (taskId?: string) => T[] {
  return indexBy(items, (item) => {
    const taskIds = idsOf(item);
    return taskIds.length > 0 ? taskIds : [undefined];
  });
}

type Key = string | number | undefined;

function indexBy<T>(items: readonly T[], keysOf: (item: T) => Key[]): (key?: Key) => T[] {
  const index = new Map<Key, T[]>();
  for (const item of items)
    for (const key of keysOf(item)) (index.get(key) ?? index.set(key, []).get(key))?.push(item);
  return (key) => index.get(key) ?? [];
}
