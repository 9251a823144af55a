/** Readiness, overlap and attention, derived once for the server, the browser and the CLI. */
import { findAttention } from './attention';
import type { TaskRecord } from './events';
import type { Task, Team, TeamRecord } from './model';
import { indexOverlaps } from './overlap';

export function deriveTeam(record: TeamRecord): Team {
  const tasks = deriveTasks(record.tasks);
  return { ...record, tasks, attention: findAttention(tasks, record.members) };
}

export function deriveTasks(tasks: readonly TaskRecord[]): Task[] {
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
