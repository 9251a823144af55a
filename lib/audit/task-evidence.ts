/** The part of an audit that concerns one task. */
import type { Audit, AuditedTask } from './model';

export type TaskEvidence = Pick<
  Audit,
  | 'revisions'
  | 'attempts'
  | 'holdings'
  | 'writes'
  | 'shellWrites'
  | 'commands'
  | 'toolErrors'
  | 'messages'
  | 'findings'
  | 'operatorActions'
  | 'verdicts'
> & { task?: AuditedTask };

/** With no task, it is what was done while none was held. */
export function evidenceOf(audit: Audit, taskId: string | undefined): TaskEvidence {
  const isOurs = ({ taskIds }: { taskIds: string[] }): boolean =>
    taskId === undefined ? taskIds.length === 0 : taskIds.includes(taskId);
  const isOfTask = (item: { taskId?: string }): boolean => item.taskId === taskId;
  const findings = audit.findings.filter(isOurs);
  // A finding can rest on a write that was made under another task, or under none.
  const cited = new Set(
    findings.flatMap(({ path, sources }) => sources.map(({ log, seq }) => `${log} ${seq} ${path}`)),
  );
  return {
    task: audit.tasks.find(({ id }) => id === taskId),
    revisions: audit.revisions.filter(isOfTask),
    attempts: audit.attempts.filter(isOfTask),
    holdings: audit.holdings.filter(isOfTask),
    writes: audit.writes.filter(
      (write) => isOurs(write) || cited.has(`${write.source.log} ${write.source.seq} ${write.path}`),
    ),
    shellWrites: audit.shellWrites.filter(isOurs),
    commands: audit.commands.filter(isOurs),
    toolErrors: audit.toolErrors.filter(isOurs),
    messages: audit.messages.filter(isOurs),
    findings,
    operatorActions: audit.operatorActions.filter(
      ({ action }) => taskId !== undefined && 'taskId' in action && isOfTask(action),
    ),
    verdicts: audit.verdicts.filter(isOfTask),
  };
}
