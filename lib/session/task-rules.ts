/** The rules that dsh checks when it replays a task event. */
import { worded, type Worded } from '@/lib/i18n/translate';
import type { TaskRecord } from './events';

type Tasks = ReadonlyMap<string, TaskRecord>;

/** Says why dsh would refuse to replay `task` on top of `tasks`, if it would. */
export function findTaskViolation(tasks: Tasks, task: TaskRecord): Required<Worded> | undefined {
  const previous = tasks.get(task.id);
  const expected = (previous?.revision ?? 0) + 1;
  if (task.revision !== expected)
    return worded('{task} has revision {revision} where {due} is due', {
      task: task.id,
      revision: task.revision,
      due: expected,
    });

  if (task.status === 'deleted') {
    const dependent = [...tasks.values()].find(
      (other) => other.status !== 'deleted' && other.blockedBy.includes(task.id),
    );
    return (
      dependent &&
      worded('{task} is deleted while it blocks {dependent}', { task: task.id, dependent: dependent.id })
    );
  }

  if (new Set(task.blockedBy).size < task.blockedBy.length)
    return worded('{task} lists a blocker twice', { task: task.id });
  const added = task.blockedBy.filter((id) => !previous?.blockedBy.includes(id));
  const missing = added.find((id) => (tasks.get(id)?.status ?? 'deleted') === 'deleted');
  if (missing)
    return worded('{task} is blocked by {blocker}, which does not exist', {
      task: task.id,
      blocker: missing,
    });
  // Nothing can depend on a new task yet, so only a later revision can close a cycle.
  if (previous && leadsTo(tasks, added, task.id))
    return worded('{task} is part of a dependency cycle', { task: task.id });
  return undefined;
}

function leadsTo(tasks: Tasks, startIds: string[], targetId: string): boolean {
  const reached = new Set(startIds);
  for (const id of reached) {
    for (const blockerId of tasks.get(id)?.blockedBy ?? []) reached.add(blockerId);
  }
  return reached.has(targetId);
}
