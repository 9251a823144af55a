/** Readiness, overlap and attention, derived once for the server, the browser and the CLI. */
import { isDeepEqual, once } from 'remeda';
import { findAttention } from './attention';
import type { Attention, DatedTask, Membership, Overlap, Task, Team, TeamRecord } from './model';
import { indexOverlaps, overlapUpdater } from './overlap';

export function deriveTeam(record: TeamRecord, now = Date.now()): Team {
  return deriveAttention({ ...record, tasks: deriveTasks(record.tasks, record.membership) }, now);
}

/** Gives what `deriveTeam` would, but starts from the overlaps of `before`, of which most stay as they are. */
export function deriveTeamAgain(before: Team, record: TeamRecord, now = Date.now()): Team {
  const { tasks, membership } = record;
  if (membership !== before.membership) return deriveTeam(record, now);
  const earlier = new Map(before.tasks.map((task) => [task.id, task]));
  const update = overlapUpdater(before.tasks, tasks);
  const derive = taskDeriver(tasks, membership, (task) => {
    const last = earlier.get(task.id);
    if (last?.status !== task.status || !isDeepEqual(last.writeScopes, task.writeScopes)) return undefined;
    return update(task, last.overlaps);
  });
  return deriveAttention({ ...record, tasks: tasks.map(derive) }, now);
}

/** Attention depends on the time, so it is derived again as time passes. */
export function deriveAttention(team: Omit<Team, keyof Attention>, now = Date.now()): Team {
  return { ...team, stoppedWithOpen: undefined, ...findAttention({ ...team, now }) };
}

/** A task that was derived before and comes out the same is returned as it is, so that a view can skip it. */
export function deriveTasks(tasks: readonly (DatedTask | Task)[], membership: Membership = 'roster'): Task[] {
  return tasks.map(taskDeriver(tasks, membership));
}

/** Derives any one task against a board. `known` gives a task's overlaps where they need not be looked for. */
export function taskDeriver(
  tasks: readonly DatedTask[],
  membership: Membership,
  known?: (task: DatedTask) => Overlap[] | undefined,
): (task: DatedTask | Task) => Task {
  const completed = new Set(tasks.filter((task) => task.status === 'completed').map((task) => task.id));
  const index = once(() => indexOverlaps(tasks));
  const warningsOf = warningWriter();

  return (task) => {
    const ready = task.status === 'pending' && task.blockedBy.every((id) => completed.has(id));
    // A dsh with a roster warns on completed tasks too.
    const overlaps =
      membership === 'tree' && task.status === 'completed' ? [] : (known?.(task) ?? index()(task));
    if ('overlaps' in task && isDeepEqual(task.overlaps, overlaps))
      return task.ready === ready ? task : { ...task, ready };
    return { ...task, ready, writeScopeWarnings: warningsOf(overlaps), overlaps };
  };
}

/** Thousands of tasks in one busy folder overlap the same tasks, so they share one list of warnings. */
function warningWriter(): (overlaps: Overlap[]) => string[] {
  const byFirstRival = new Map<string | undefined, Pick<Task, 'overlaps' | 'writeScopeWarnings'>>();
  return (overlaps) => {
    const last = byFirstRival.get(overlaps[0]?.taskId);
    if (last && nameSameTasks(last.overlaps, overlaps)) return last.writeScopeWarnings;
    const writeScopeWarnings = overlaps.map(({ taskId }) => `write scopes overlap with ${taskId}`);
    byFirstRival.set(overlaps[0]?.taskId, { overlaps, writeScopeWarnings });
    return writeScopeWarnings;
  };
}

function nameSameTasks(a: Overlap[], b: Overlap[]): boolean {
  return a.length === b.length && a.every(({ taskId }, index) => taskId === b[index]?.taskId);
}
