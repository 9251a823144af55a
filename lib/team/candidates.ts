/** Who a task could go to, best first, and what giving it to them would do. */
import { sortBy } from 'remeda';
import { graphOf } from './graph';
import { failureOf, isFree, isStopped, nameOf, tasksHeldBy } from './members';
import type { Member, Task, Team } from './model';

export function rankCandidates(team: Team, task: Task): Member[] {
  const { members, tasks } = team;
  return sortBy(
    members.filter(({ assignable }) => assignable),
    (member) => member.id === task.ownerId,
    (member) => failureOf(member) !== undefined,
    (member) => member.role === 'lead',
    (member) => !isFree(member, team),
    // One that has stopped on tasks of its own would only stall another.
    (member) => isStopped(member),
    (member) => tasksHeldBy(tasks, member.id).length,
  );
}

export interface Effect {
  text: string;
  risky: boolean;
}

export function previewReassignment({ members, tasks }: Team, task: Task, ownerId: string | null): Effect[] {
  const graph = graphOf(tasks);
  const heldUp = graph.heldUpBy(task.id).size;
  const waiting = heldUp > 0 ? ` ${heldUp} ${heldUp === 1 ? 'task waits' : 'tasks wait'} for it.` : '';
  if (ownerId === null)
    return [{ text: `${task.id} goes back to pending, with no owner.${waiting}`, risky: false }];

  const name = nameOf(members, ownerId);
  const held = tasksHeldBy(tasks, ownerId).filter(({ id }) => id !== task.id);
  const besides = held.length > 0 ? `, besides ${held.map(({ id }) => id).join(', ')}` : '';
  const effects = [
    { text: `${task.id} will be in progress with ${name}${besides}.${waiting}`, risky: false },
  ];

  const owner = members.find(({ id }) => id === ownerId);
  const failure = owner && failureOf(owner);
  if (failure) effects.push({ text: `${name} has failed, and may again: ${failure}`, risky: true });
  for (const { taskId, paths } of task.overlaps) {
    const rivalId = graph.get(taskId)?.ownerId ?? '';
    const holder =
      rivalId === ownerId ? `which ${name} holds too` : `which ${nameOf(members, rivalId)} holds`;
    effects.push({
      text: `It overlaps ${taskId}, ${holder}, on ${paths.join(', ')}.`,
      risky: rivalId !== ownerId,
    });
  }
  return effects;
}
