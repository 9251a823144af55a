/** Tells a screen reader which tasks have moved. A sighted user sees the cards change columns. */
import { useEffect, useEffectEvent, useRef, useState, type ReactNode } from 'react';
import { t } from '@/lib/i18n/translate';
import { columnOf, columnTitle } from '@/lib/team/columns';
import { ownerOf } from '@/lib/team/members';
import type { Task, Team } from '@/lib/team/model';
import { useTeamScreen } from '@/components/state/team-context';

/** Changes are gathered for this long, so that a busy Team does not talk without a pause. */
const GATHER_MS = 1500;
const NAMED_TASKS = 3;

export function BoardAnnouncer(): ReactNode {
  const { team } = useTeamScreen();
  const told = useRef(team.tasks);
  const timer = useRef<ReturnType<typeof setTimeout>>(undefined);
  const [words, setWords] = useState('');

  const announce = useEffectEvent((): void => {
    const moves = describeMoves(told.current, team);
    told.current = team.tasks;
    timer.current = undefined;
    if (moves) setWords(moves);
  });
  useEffect(() => {
    if (team.tasks !== told.current) timer.current ??= setTimeout(() => announce(), GATHER_MS);
  }, [team.tasks]);
  useEffect(() => () => clearTimeout(timer.current), []);

  return (
    <p role="log" aria-live="polite" aria-label={t('Changes to the board')} className="sr-only">
      {words}
    </p>
  );
}

function describeMoves(before: readonly Task[], { tasks, members }: Team): string {
  const placeOf = (task: Task): string => `${columnOf(task)} ${task.ownerId}`;
  const left = new Map(before.map((task) => [task.id, placeOf(task)]));
  const moved = tasks.filter((task) => left.get(task.id) !== placeOf(task));
  for (const { id } of tasks) left.delete(id);
  const count = moved.length + left.size;
  if (count > NAMED_TASKS) return t('{count} tasks have changed.', { count });

  return [
    ...moved.map((task) => {
      const values = { task: task.id, state: columnTitle(columnOf(task)) };
      const owner = ownerOf(members, task);
      return owner === undefined
        ? t('{task}: {state}.', values)
        : t('{task}: {state}, {owner}.', { ...values, owner });
    }),
    ...[...left.keys()].map((task) => t('{task} was deleted.', { task })),
  ].join(' ');
}
