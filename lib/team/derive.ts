/** Readiness, overlap and attention, derived once for the server, the browser and the CLI. */
import { findAttention } from './attention';

import type { DatedTask, Task, Team, TeamRecord } from './model';
import { indexOverlaps } from './overlap';

/** Attention depends on the time, so a Team that has not changed is derived again as time passes. */
export function deriveTeam(record: TeamRecord, now = Date.now()): Team {
  const tasks = deriveTasks(record.tasks);
  return { ...record, tasks, stoppedWithOpen: undefined, ...findAttention({ ...record, tasks, now }) };
}

export function deriveTasks(tasks: readonly DatedTask[]): Task[] {
  const completed = new Set(tasks.filter((task) => task.status === 'completed').map((task) => task.id));
  const overlapsOf = indexOverlaps(tasks);
  return tasks.map((task) => {
    const overlaps = overlapsOf(task);
    return {
      ...task,
      ready: task.status === 'pending' && task.blockedBy.every((id) => completed.has(id)),
      writeScopeWarnings: overlaps.map(({ taskId }) => `write scopes overlap with ${taskId}`),
      overlaps,
    };
  });
}
