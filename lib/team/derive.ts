/** Readiness, overlap and attention, derived once for the server, the browser and the CLI. */
import { isDeepEqual, once } from 'remeda';
import { findAttention } from './attention';
import type { Attention, DatedTask, Membership, Overlap, Task, Team, TeamRecord } from './model';
import { indexChangedClaims, indexOverlaps } from './overlap';

export function deriveTeam(record: TeamRecord, now = Date.now()): Team {
  return deriveAttention({ ...record, tasks: deriveTasks(record.tasks, record.membership) }, now);
}

/** Gives what `deriveTeam` would, but looks for overlaps only where the changes since `before` can reach. */
export function deriveTeamAgain(before: Team, record: TeamRecord, now = Date.now()): Team {
  const { tasks, membership } = record;
  if (membership !== before.membership) return deriveTeam(record, now);
  const earlier = new Map(before.tasks.map((task) => [task.id, task]));
  const isReached = indexChangedClaims(before.tasks, tasks);
  const derive = taskDeriver(tasks, membership, (task) => {
    const last = earlier.get(task.id);
    const same = last?.status === task.status && isDeepEqual(last.writeScopes, task.writeScopes);
    return same && !isReached(task) ? last : undefined;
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

type Warned = Pick<Task, 'overlaps' | 'writeScopeWarnings'>;

/** Derives any one task against a board. `known` gives a task's overlaps where they need not be looked for. */
export function taskDeriver(
  tasks: readonly DatedTask[],
  membership: Membership,
  known?: (task: DatedTask) => Warned | undefined,
): (task: DatedTask | Task) => Task {
  const completed = new Set(tasks.filter((task) => task.status === 'completed').map((task) => task.id));
  const index = once(() => indexOverlaps(tasks));
  const warningsOf = warningWriter();

  function findOverlaps(task: DatedTask | Task): Warned {
    // A dsh with a roster warns on completed tasks too.
    const overlaps = membership === 'tree' && task.status === 'completed' ? [] : index()(task);
    if ('overlaps' in task && isDeepEqual(task.overlaps, overlaps)) return task;
    return { overlaps, writeScopeWarnings: warningsOf(overlaps) };
  }

  return (task) => {
    const ready = task.status === 'pending' && task.blockedBy.every((id) => completed.has(id));
    const { overlaps, writeScopeWarnings } = known?.(task) ?? findOverlaps(task);
    if ('overlaps' in task && task.overlaps === overlaps && task.ready === ready) return task;
    return { ...task, ready, writeScopeWarnings, overlaps };
  };
}

/** Thousands of tasks in one busy folder overlap the same tasks, so they share one list of warnings. */
function warningWriter(): (overlaps: Overlap[]) => string[] {
  const byFirstRival = new Map<string | undefined, Warned>();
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
