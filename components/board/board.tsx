import clsx from 'clsx';
import { useSyncExternalStore, type ReactNode } from 'react';
import { groupBy } from 'remeda';
import { useObstacle, useTeamScreen } from '@/components/state/team-context';
import { ColumnIcon } from '@/components/ui/column-icon';
import { VirtualList } from '@/components/ui/virtual-list';
import { columnOf, COLUMNS, columnTitle, type Column } from '@/lib/team/columns';
import { graphOf } from '@/lib/team/graph';
import { nameOf, ownerOf } from '@/lib/team/members';
import type { Task } from '@/lib/team/model';
import { TaskCard } from './task-card';

/** A narrow board is one list, with the work in hand first. The width is the screen `columns` of Tailwind's config. */
const LIST_ORDER: Column[] = ['in_progress', 'ready', 'blocked', 'completed'];
const HAS_ROOM = '(min-width: 56.25rem)';

function onResize(listener: () => void): () => void {
  const query = matchMedia(HAS_ROOM);
  query.addEventListener('change', listener);
  return () => query.removeEventListener('change', listener);
}

export function Board({ shown }: { shown: Task[] }): ReactNode {
  const { tasks, members } = useTeamScreen().team;
  const draggable = useObstacle('board') === undefined;
  const tasksByColumn = groupBy(shown, columnOf);
  const columnById = (id: string): Column => {
    const task = graphOf(tasks).get(id);
    return task ? columnOf(task) : 'blocked';
  };
  // The order is that of the page itself, so that Tab and a screen reader follow it too.
  const hasColumns = useSyncExternalStore(onResize, () => matchMedia(HAS_ROOM).matches);

  return (
    <div className="flex flex-col gap-1.5 columns:flex-row columns:gap-2 wide:gap-3">
      {(hasColumns ? COLUMNS : LIST_ORDER).map((column) => {
        const cards = tasksByColumn[column] ?? [];
        const isEmpty = cards.length === 0;
        return (
          <section
            key={column}
            aria-label={columnTitle(column)}
            className={clsx(
              'rounded-xl bg-sunken px-1 columns:min-h-64 wide:px-1.5',
              isEmpty ? 'shrink-0' : 'min-w-0 columns:max-w-[34rem] columns:flex-1',
            )}
          >
            <h2
              className={clsx(
                'flex items-center gap-1.5 rounded-xl bg-sunken px-2 py-1.5 font-medium whitespace-nowrap columns:pt-2.5 columns:pb-2 wide:pt-3',
                isEmpty ? 'text-muted' : 'sticky top-12 z-1',
              )}
            >
              <ColumnIcon column={column} />
              {columnTitle(column)}
              <span className="font-normal text-muted tabular-nums">{cards.length}</span>
            </h2>
            <VirtualList
              items={cards}
              keyOf={({ id }) => id}
              estimatedHeight={!hasColumns ? 56 : column === 'completed' ? 68 : 110}
              className="[&>li]:pb-1 wide:[&>li]:pb-1.5"
            >
              {(task) => (
                <TaskCard
                  task={task}
                  draggable={draggable && column !== 'completed'}
                  orderedName={task.order && nameOf(members, task.order.ownerId)}
                  overlaps={task.overlaps.filter(
                    ({ taskId }) =>
                      task.ownerId === undefined || graphOf(tasks).get(taskId)?.ownerId !== task.ownerId,
                  )}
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
