import clsx from 'clsx';
import { useEffect, useRef, type ReactNode } from 'react';
import { groupBy } from 'remeda';
import { useObstacle, useTeamScreen } from '@/components/state/team-context';
import { ColumnIcon } from '@/components/ui/column-icon';
import { restoreFocus } from '@/components/ui/restore-focus';
import { VirtualList } from '@/components/ui/virtual-list';
import { t } from '@/lib/i18n/translate';
import { columnOf, COLUMNS, columnTitle, type Column } from '@/lib/team/columns';
import { graphOf } from '@/lib/team/graph';
import { ownerOf } from '@/lib/team/members';
import type { Task } from '@/lib/team/model';
import { TaskCard } from './task-card';

/** On a phone the columns are stacked, with the work in hand first. */
const LAYOUT = {
  blocked: { order: 'order-3', empty: 'Nothing is blocked' },
  ready: { order: 'order-2', empty: 'Nothing is ready' },
  in_progress: { order: 'order-1', empty: 'Nothing is in progress' },
  completed: { order: 'order-4', empty: 'Nothing yet' },
} as const;

export function Board({ shown }: { shown: Task[] }): ReactNode {
  const { tasks, members } = useTeamScreen().team;
  const draggable = useObstacle('board') === undefined;
  const tasksByColumn = groupBy(shown, columnOf);
  const columnById = (id: string): Column => {
    const task = graphOf(tasks).get(id);
    return task ? columnOf(task) : 'blocked';
  };
  // A card that changes column is a new element, and the focus has to follow it.
  const focused = useRef<Element>(null);
  useEffect(() => {
    if (focused.current?.isConnected !== false) return;
    const moved = focused.current;
    focused.current = null;
    restoreFocus(moved);
  });

  return (
    <div
      onFocus={({ target }) => (focused.current = target)}
      className="grid grid-cols-1 gap-2 half:grid-cols-4 wide:gap-3"
    >
      {COLUMNS.map((column) => {
        const cards = tasksByColumn[column] ?? [];
        return (
          <section
            key={column}
            aria-label={columnTitle(column)}
            className={clsx(
              'rounded-xl bg-sunken px-1 half:order-none half:min-h-64 wide:px-1.5',
              LAYOUT[column].order,
            )}
          >
            <h2 className="sticky top-12 z-1 flex items-center gap-1.5 bg-sunken px-2 pt-2.5 pb-2 font-medium wide:pt-3">
              <ColumnIcon column={column} />
              {columnTitle(column)}
              <span className="font-normal text-muted tabular-nums">{cards.length}</span>
            </h2>
            {cards.length === 0 && (
              <p className="px-2 pb-3 text-xs text-muted">
                {shown.length < tasks.length ? t('No match') : t(LAYOUT[column].empty)}
              </p>
            )}
            <VirtualList
              items={cards}
              keyOf={({ id }) => id}
              estimatedHeight={column === 'completed' ? 68 : 110}
              className="[&>li]:pb-1 wide:[&>li]:pb-1.5"
            >
              {(task) => (
                <TaskCard
                  task={task}
                  draggable={draggable && column !== 'completed'}
                  ownerName={ownerOf(members, task)}
                  holder={
                    column === 'in_progress' ? members.find(({ id }) => id === task.ownerId) : undefined
                  }
                  blockers={task.blockedBy.map((id) => ({ id, column: columnById(id) }))}
                />
              )}
            </VirtualList>
          </section>
        );
      })}
    </div>
  );
}
