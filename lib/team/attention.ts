/** What needs a person. These are our own inferences, not dsh's. */
import { failureOf, memberName } from './members';
import type { AttentionItem, Member, Task } from './model';

export function findAttention(tasks: readonly Task[], members: readonly Member[]): AttentionItem[] {
  const running = tasks.filter((task) => task.status === 'in_progress');
  return [...failedOwners(running, members), ...overlapsBetweenOwners(running)];
}

function failedOwners(running: Task[], members: readonly Member[]): AttentionItem[] {
  return members.flatMap((member) => {
    const failure = failureOf(member);
    const taskIds = failure
      ? running.filter((task) => task.ownerId === member.id).map((task) => task.id)
      : [];
    if (taskIds.length === 0) return [];
    const message = `${memberName(member)} holds ${taskIds.join(', ')} and has failed: ${failure}`;
    return [{ kind: 'owner-failed', message, taskIds }];
  });
}

function overlapsBetweenOwners(running: Task[]): AttentionItem[] {
  const earlier = new Map<string, Task>();
  return running.flatMap((task) => {
    earlier.set(task.id, task);
    return task.overlaps
      .filter(({ taskId }) => earlier.has(taskId) && earlier.get(taskId)?.ownerId !== task.ownerId)
      .map(({ taskId, paths }) => ({
        kind: 'overlap',
        message: `${taskId} and ${task.id} have different owners and may both write ${paths.join(', ')}`,
        taskIds: [taskId, task.id],
      }));
  });
}
