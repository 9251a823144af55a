/** Puts on each task what its reviewers and its audit say of it. */
import { groupBy } from 'remeda';
import type { SessionState } from '@/lib/session/fold';
import { judgeVerdicts } from '@/lib/team/judge-verdicts';
import type { AuditDigest, DatedTask } from '@/lib/team/model';
import { decidingVerdict, type BoardVerdict, type JudgedVerdict, type Reviews } from '@/lib/team/verdicts';

/** A task that has not changed stays the same object, so that an update need not compare its fields. */
const digested = new WeakMap<DatedTask, { part: object; task: DatedTask }>();

export function reviewedTasks(
  tasks: DatedTask[],
  { revisions }: SessionState,
  reviews: Reviews,
  digest?: AuditDigest,
): DatedTask[] {
  const judged = judgeVerdicts(
    reviews,
    (taskId) => revisions.get(taskId),
    // One that was given here a moment ago is of the work as it is.
    ({ id, importedAt }) => digest?.changedSince[id] ?? (digest && importedAt === undefined ? [] : undefined),
  );
  const latestOf = groupBy(
    judged.filter(({ state }) => state !== 'superseded').map(forTheBoard),
    ({ taskId }) => `/${taskId}`,
  );
  return tasks.map((logged) => {
    const task = withPart(logged, digest?.tasks[logged.id]);
    const verdicts = latestOf[`/${task.id}`];
    return verdicts ? { ...task, verdicts, verdict: decidingVerdict(verdicts) } : task;
  });
}

function withPart(logged: DatedTask, part?: AuditDigest['tasks'][string]): DatedTask {
  if (!part) return logged;
  const known = digested.get(logged);
  const task = known?.part === part ? known.task : { ...logged, ...part };
  digested.set(logged, { part, task });
  return task;
}

function forTheBoard({ comments, changedPaths: _changedPaths, ...verdict }: JudgedVerdict): BoardVerdict {
  return { ...verdict, commentCount: comments?.length };
}
