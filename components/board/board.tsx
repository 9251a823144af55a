import clsx from 'clsx';
import type { ReactNode } from 'react';
import { groupBy } from 'remeda';
import { ColumnIcon } from '@/components/ui/column-icon';
import { EmptyState } from '@/components/ui/empty-state';
import { COLUMN_TITLES, columnOf, COLUMNS, type Column } from '@/lib/team/columns';
import { ownerOf } from '@/lib/team/members';
import type { Team } from '@/lib/team/model';
import { TaskCard } from './task-card';

/** On a phone the columns are stacked, with the work in hand first. */
const LAYOUT: Record<Column, { order: string; empty: string }> = {
  blocked: { order: 'order-3', empty: 'Nothing is blocked' },
  ready: { order: 'order-2', empty: 'Nothing is ready' },
  in_progress: { order: 'order-1', empty: 'Nothing is in progress' },
  completed: { order: 'order-4', empty: 'Nothing yet' },
};

export function Board({ team }: { team: Team }): ReactNode {
  const { tasks, members } = team;
  if (tasks.length === 0) return <NoTasks team={team} />;
  const tasksByColumn = groupBy(tasks, columnOf);
  const columnById = new Map(tasks.map((task) => [task.id, columnOf(task)]));

  return (
    <div className="grid grid-cols-1 gap-2 half:grid-cols-4 wide:gap-3">
      {COLUMNS.map((column) => {
        const cards = tasksByColumn[column] ?? [];
        return (
          <section
            key={column}
            aria-label={COLUMN_TITLES[column]}
            className={clsx(
              'rounded-xl bg-sunken p-1 half:order-none half:min-h-64 wide:p-1.5',
              LAYOUT[column].order,
            )}
          >
            <h2 className="flex items-center gap-1.5 px-2 pt-1.5 pb-2 font-medium">
              <ColumnIcon column={column} />
              {COLUMN_TITLES[column]}
              <span className="font-normal text-muted tabular-nums">{cards.length}</span>
            </h2>
            {cards.length === 0 && <p className="px-2 pb-2 text-xs text-muted">{LAYOUT[column].empty}</p>}
            <ul className="space-y-1 wide:space-y-1.5">
              {cards.map((task) => (
                <TaskCard
                  key={task.id}
                  task={task}
                  ownerName={ownerOf(members, task)}
                  holder={
                    column === 'in_progress' ? members.find(({ id }) => id === task.ownerId) : undefined
                  }
                  blockers={task.blockedBy.map((id) => ({ id, column: columnById.get(id) ?? 'blocked' }))}
                />
              ))}
            </ul>
          </section>
        );
      })}
    </div>
  );
}

function NoTasks({ team }: { team: Team }): ReactNode {
  const unreadable = team.warnings.some(({ code }) => code !== 'MEMBER_LOG_MISSING');
  return unreadable ? (
    <EmptyState title="No task could be read">
      The board may not be empty. The warning above says why.
    </EmptyState>
  ) : (
    <EmptyState title="No tasks on the board">Tasks appear here as soon as a member creates them.</EmptyState>
  );
}
