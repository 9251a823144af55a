/** The rules that dsh checks when it replays a task event. */
import type { TaskRecord } from './events';

type Tasks = ReadonlyMap<string, TaskRecord>;

/** Says why dsh would refuse to replay `task` on top of `tasks`, if it would. */
export function findTaskViolation(tasks: Tasks, task: TaskRecord): string | undefined {
  const previous = tasks.get(task.id);
  const expected = (previous?.revision ?? 0) + 1;
  if (task.revision !== expected) return `${task.id} has revision ${task.revision} where ${expected} is due`;

  if (task.status === 'deleted') {
    const dependent = [...tasks.values()].find(
      (other) => other.status !== 'deleted' && other.blockedBy.includes(task.id),
    );
    return dependent && `${task.id} is deleted while it blocks ${dependent.id}`;
  }

  if (new Set(task.blockedBy).size < task.blockedBy.length) return `${task.id} lists a blocker twice`;
  const added = task.blockedBy.filter((id) => !previous?.blockedBy.includes(id));
  const missing = added.find((id) => (tasks.get(id)?.status ?? 'deleted') === 'deleted');
  if (missing) return `${task.id} is blocked by ${missing}, which does not exist`;
  // Nothing can depend on a new task yet, so only a later revision can close a cycle.
  if (previous && leadsTo(tasks, added, task.id)) return `${task.id} is part of a dependency cycle`;
  return undefined;
}

function leadsTo(tasks: Tasks, startIds: string[], targetId: string): boolean {
  const reached = new Set(startIds);
  for (const id of reached) {
    for (const blockerId of tasks.get(id)?.blockedBy ?? []) reached.add(blockerId);
  }
  return reached.has(targetId);
}
