/** Readiness, overlap and attention, derived once for the server, the browser and the CLI. */
import { findAttention } from './attention';
import type { Attention, DatedTask, Membership, Overlap, Task, Team, TeamRecord } from './model';
import { indexOverlaps } from './overlap';

export function deriveTeam(record: TeamRecord, now = Date.now()): Team {
  return deriveAttention({ ...record, tasks: deriveTasks(record.tasks, record.membership) }, now);
}

/** Attention depends on the time, so it is derived again as time passes. */
export function deriveAttention(team: Omit<Team, keyof Attention>, now = Date.now()): Team {
  return { ...team, stoppedWithOpen: undefined, ...findAttention({ ...team, now }) };
}

/** A task that was derived before and comes out the same is returned as it is, so that a view can skip it. */
export function deriveTasks(tasks: readonly (DatedTask | Task)[], membership: Membership = 'roster'): Task[] {
  return tasks.map(taskDeriver(tasks, membership));
}

/** Derives any one task against a board. */
export function taskDeriver(
  tasks: readonly DatedTask[],
  membership: Membership,
): (task: DatedTask | Task) => Task {
  const completed = new Set(tasks.filter((task) => task.status === 'completed').map((task) => task.id));
  const overlapsOf = indexOverlaps(tasks);
  return (task) => {
    const ready = task.status === 'pending' && task.blockedBy.every((id) => completed.has(id));
    // A dsh with a roster warns on completed tasks too.
    const overlaps = membership === 'tree' && task.status === 'completed' ? [] : overlapsOf(task);
    if ('overlaps' in task && sameOverlaps(task.overlaps, overlaps))
      return task.ready === ready ? task : { ...task, ready };
    const writeScopeWarnings = overlaps.map(({ taskId }) => `write scopes overlap with ${taskId}`);
    return { ...task, ready, writeScopeWarnings, overlaps };
  };
}

function sameOverlaps(before: Overlap[], after: Overlap[]): boolean {
  return (
    before.length === after.length &&
    before.every(({ taskId, paths }, index) => {
      const other = after[index];
      return (
        taskId === other?.taskId &&
        paths.length === other.paths.length &&
        paths.every((path, place) => path === other.paths[place])
      );
    })
  );
}
