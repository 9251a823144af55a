/** The part of an audit that concerns one task. */
import type { Audit, AuditedTask, TaskChange, Write } from './model';
import { indexPeriods } from './periods';

export type TaskEvidence = Pick<
  Audit,
  | 'revisions'
  | 'attempts'
  | 'holdings'
  | 'writes'
  | 'shellWrites'
  | 'recording'
  | 'changes'
  | 'gitEvents'
  | 'commands'
  | 'toolErrors'
  | 'approvals'
  | 'messages'
  | 'findings'
  | 'operatorActions'
  | 'verdicts'
  | 'waivers'
  | 'asOf'
> & {
  task?: AuditedTask;
  /** Writes that a finding on it rests on, and that were made under another task or under none. */
  relatedWrites: Write[];
  relatedChanges: TaskChange[];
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
  const [approvals, changes, gitEvents, waivers] = [
    byTask(audit.approvals),
    byTask(audit.changes),
    byTask(audit.gitEvents),
    byTask(audit.waivers),
  ];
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
  const changesAt = indexBy(audit.changes, ({ sources }) => sources.map(({ seq }) => seq));
  const isOthers = (taskId?: string) => (deed: { taskIds: string[] }) =>
    taskId === undefined ? deed.taskIds.length > 0 : !deed.taskIds.includes(taskId);

  function relatedChanges(taskId?: string): TaskChange[] {
    const cited = findings(taskId).flatMap(({ path, sources }) =>
      (sources.length > MAX_RELATED ? [] : sources).flatMap(({ log, seq }) =>
        changesAt(seq).filter(
          (change) =>
            change.path === path && change.sources.some((one) => one.log === log && one.seq === seq),
        ),
      ),
    );
    return [...new Set(cited)].filter(isOthers(taskId));
  }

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
      relatedWrites: [...new Set(cited)].filter(isOthers(taskId)).sort((a, b) => a.time - b.time),
      shellWrites: shellWrites(taskId),
      recording: audit.recording,
      changes: changes(taskId),
      relatedChanges: relatedChanges(taskId),
      gitEvents: gitEvents(taskId),
      commands: commands(taskId),
      toolErrors: toolErrors(taskId),
      approvals: approvals(taskId),
      messages: messages(taskId),
      findings: findings(taskId),
      operatorActions: operatorActions(taskId),
      verdicts: verdicts(taskId),
      waivers: waivers(taskId),
      asOf: audit.asOf,
    };
  };
}

/** A write that the recorder watched is shown as the change that came of it. */
export function unrecordedWrites(
  evidence: TaskEvidence,
): Pick<TaskEvidence, 'writes' | 'relatedWrites' | 'shellWrites'> {
  const only = <T extends Write>(writes: T[]): T[] => writes.filter(({ recorded }) => !recorded);
  return {
    writes: only(evidence.writes),
    relatedWrites: only(evidence.relatedWrites),
    shellWrites: only(evidence.shellWrites),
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
