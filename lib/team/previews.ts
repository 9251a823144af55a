/** What an action would do, said before it is taken. */
import { unique } from 'remeda';
import { enumerate, joinSentences } from '@/lib/i18n/format';
import { t } from '@/lib/i18n/translate';
import { graphOf } from './graph';
import { failureOf, nameOf, tasksHeldBy } from './members';
import type { Overlap, Task, Team } from './model';
import { asScope, indexOverlaps } from './overlap';

const NAMED_OVERLAPS = 3;

export interface Effect {
  text: string;
  risky: boolean;
}

export function previewReassignment(team: Team, task: Task, ownerId: string | null): Effect[] {
  const { members, tasks } = team;
  const heldUp = graphOf(tasks).heldUpBy(task.id).size;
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
  return [...effects, ...overlapEffects(team, task.overlaps, ownerId)];
}

/** dsh takes any text as a path, so a scope that can match nothing would go unnoticed. */
export function previewScopes(team: Team, typed: string[], task?: Task): Effect[] {
  const pattern = typed.find((scope) => scope.includes('*'));
  const list = typed.find((scope) => /[,;，；]/.test(scope));
  const slips = [
    pattern &&
      t('dsh has no wildcards, so “{scope}” covers only that very name. Give the folder.', {
        scope: pattern,
      }),
    list && t('“{scope}” counts as one path. Put each path on its own line.', { scope: list }),
  ];
  const writeScopes = unique(typed.map(asScope));
  const overlaps =
    task?.status === 'completed' ? [] : indexOverlaps(team.tasks)({ id: task?.id ?? '', writeScopes });
  return [
    ...slips.flatMap((text) => (text ? { text, risky: true } : [])),
    ...overlapEffects(team, overlaps, task?.ownerId),
  ];
}

/** What reopening a task leaves standing, if anything. */
export function previewBuiltOn({ tasks }: Team, task: Task): string | undefined {
  const ids = graphOf(tasks)
    .builtOn(task.id)
    .map(({ id }) => id);
  return ids.length > 0
    ? t('Work that has already built on it stays as it is: {tasks}.', { tasks: ids })
    : undefined;
}

function overlapEffects({ members, tasks }: Team, overlaps: Overlap[], ownerId?: string): Effect[] {
  const rivalOf = ({ taskId }: Overlap): string => graphOf(tasks).get(taskId)?.ownerId ?? '';
  const isRisky = (overlap: Overlap): boolean => rivalOf(overlap) !== ownerId;
  const named = overlaps.slice(0, NAMED_OVERLAPS).map((overlap) => ({
    text: t(
      isRisky(overlap)
        ? 'It overlaps {task}, which {name} holds, on {paths}.'
        : 'It overlaps {task}, which {name} holds too, on {paths}.',
      { task: overlap.taskId, name: nameOf(members, rivalOf(overlap)), paths: enumerate(overlap.paths) },
    ),
    risky: isRisky(overlap),
  }));
  const rest = overlaps.slice(NAMED_OVERLAPS);
  return rest.length > 0
    ? [...named, { text: t('and {count} more', { count: rest.length }), risky: rest.some(isRisky) }]
    : named;
}
