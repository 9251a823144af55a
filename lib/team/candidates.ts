/** Who a task could go to, best first, and what giving it to them would do. */
import { sortBy } from 'remeda';
import { enumerate, joinSentences } from '@/lib/i18n/format';
import { t } from '@/lib/i18n/translate';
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
  const waiting =
    heldUp > 0 && t('{count, plural, one {# task waits} other {# tasks wait}} for it.', { count: heldUp });
  if (ownerId === null)
    return [
      {
        text: joinSentences(t('{task} goes back to pending, with no owner.', { task: task.id }), waiting),
        risky: false,
      },
    ];

  const name = nameOf(members, ownerId);
  const held = tasksHeldBy(tasks, ownerId).filter(({ id }) => id !== task.id);
  const outcome =
    held.length > 0
      ? t('{task} will be in progress with {name}, besides {held}.', {
          task: task.id,
          name,
          held: enumerate(held.map(({ id }) => id)),
        })
      : t('{task} will be in progress with {name}.', { task: task.id, name });
  const effects = [{ text: joinSentences(outcome, waiting), risky: false }];

  const owner = members.find(({ id }) => id === ownerId);
  const failure = owner && failureOf(owner);
  if (failure)
    effects.push({ text: t('{name} has failed, and may again: {failure}', { name, failure }), risky: true });
  for (const { taskId, paths } of task.overlaps) {
    const rivalId = graph.get(taskId)?.ownerId ?? '';
    const risky = rivalId !== ownerId;
    const text = t(
      risky
        ? 'It overlaps {task}, which {name} holds, on {paths}.'
        : 'It overlaps {task}, which {name} holds too, on {paths}.',
      { task: taskId, name: nameOf(members, rivalId), paths: enumerate(paths) },
    );
    effects.push({ text, risky });
  }
  return effects;
}
