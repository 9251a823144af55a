import clsx from 'clsx';
import { FileDiff, Pencil, TriangleAlert } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import { isDeepEqual, partition } from 'remeda';
import { LineCounts } from '@/components/facts/line-counts';
import { OrderText } from '@/components/facts/order-text';
import { WorstFinding } from '@/components/facts/severity';
import { VerdictBadge } from '@/components/facts/verdict-badge';
import { ActivityDot, HolderText } from '@/components/facts/activity';
import { useUrlActions } from '@/components/state/url-state';
import { ColumnIcon } from '@/components/ui/column-icon';
import { ShortPath, WrappedPath } from '@/components/ui/path';
import { rich } from '@/components/ui/rich';
import { t } from '@/lib/i18n/translate';
import { columnTitle, type Column } from '@/lib/team/columns';
import type { Member, Overlap, Task } from '@/lib/team/model';
import { TASK_DRAG_TYPE } from '@/components/state/drag';

interface Blocker {
  id: string;
  column: Column;
}

interface TaskCardProps {
  task: Task;
  ownerName?: string;
  /** The owner, while the task is in progress. */
  holder?: Member;
  /** Who its standing order is for. */
  orderedName?: string;
  /** With the tasks of other owners. One owner does one thing at a time, so its own cannot collide. */
  overlaps: Overlap[];
  blockers: Blocker[];
  /** Onto a member, to reassign it. */
  draggable: boolean;
}

/** A card shows the first few of each, and the drawer shows all. */
const SHOWN = { blockers: 4, overlaps: 2 };

// The list of blockers is made anew for each render, so cards are compared by value.
export const TaskCard = memo(function TaskCard({
  task,
  ownerName,
  holder,
  orderedName,
  overlaps,
  blockers,
  draggable,
}: TaskCardProps): ReactNode {
  const { select } = useUrlActions();
  const completed = task.status === 'completed';
  return (
    <div
      data-task={task.id}
      draggable={draggable}
      onDragStart={({ dataTransfer }) => dataTransfer.setData(TASK_DRAG_TYPE, task.id)}
      className="relative flex flex-wrap items-center gap-x-3 gap-y-1 rounded-lg border bg-surface px-2 py-1.5 text-xs text-muted *:max-w-full hover:border-line-strong columns:flex-col columns:flex-nowrap columns:items-stretch columns:gap-y-1.5 columns:p-2 wide:p-2.5"
    >
      <div className="flex grid-cols-[auto_minmax(0,1fr)] items-baseline gap-x-2 gap-y-0.5 max-columns:w-full columns:grid">
        <span className="shrink-0 tabular-nums">{task.id}</span>
        {completed && (
          <span className="flex max-w-1/3 min-w-0 justify-end max-columns:order-last max-columns:ml-auto max-columns:shrink-0 columns:max-w-none">
            <ShortPath path={ownerName ?? ''} />
          </span>
        )}
        <h3 className={clsx('col-span-2 min-w-0 text-sm', !completed && 'font-medium text-ink')}>
          <button
            type="button"
            onClick={() => select({ task: task.id })}
            className="block scroll-mt-32 scroll-mb-24 text-left outline-none after:absolute after:inset-0 after:rounded-lg focus-visible:after:outline-2 focus-visible:after:outline-accent"
          >
            <span className="line-clamp-2 wrap-anywhere columns:line-clamp-3">{task.subject}</span>
          </button>
        </h3>
      </div>
      {!completed && ownerName !== undefined && <Owner name={ownerName} member={holder} task={task} />}
      {task.order && <OrderText order={task.order} name={orderedName ?? ''} />}
      {task.changed && (
        <p className="flex flex-wrap items-center gap-x-1">
          <FileDiff aria-hidden className="size-3 shrink-0" />
          <span className="mr-0.5">
            {t('{count, plural, one {# file} other {# files}}', { count: task.changed.files })}
          </span>
          <LineCounts added={task.changed.added} removed={task.changed.removed} />
        </p>
      )}
      {task.findings && (completed || task.findings.worst?.severity === 'error') && (
        <WorstFinding findings={task.findings} />
      )}
      {completed && task.verdict && (
        <p className="flex">
          <VerdictBadge verdict={task.verdict} />
        </p>
      )}
      {!completed && (
        <>
          {blockers.length > 0 && <Blockers blockers={blockers} />}
          {task.writeScopes.length > 0 && <Scopes scopes={task.writeScopes} />}
          {overlaps.length > 0 && <Overlaps overlaps={overlaps} running={task.status === 'in_progress'} />}
        </>
      )}
    </div>
  );
}, isDeepEqual);

function Owner({ name, member, task }: { name: string; member?: Member; task: Task }): ReactNode {
  return (
    <p className="flex flex-wrap items-center gap-x-1.5">
      <span className="flex min-w-0 items-center gap-1.5">
        {member && <ActivityDot member={member} />}
        <span className="min-w-0 font-medium text-ink">
          <ShortPath path={name} />
        </span>
      </span>
      {member && <HolderText member={member} task={task} />}
    </p>
  );
}

function Blockers({ blockers }: { blockers: Blocker[] }): ReactNode {
  const [open, done] = partition(blockers, ({ column }) => column !== 'completed');
  return (
    <p className="flex flex-wrap items-center gap-x-2 gap-y-0.5">
      <span>{open.length > 0 ? t('Waits for') : t('After')}</span>
      {[...open, ...done].slice(0, SHOWN.blockers).map(({ id, column }) => (
        <span
          key={id}
          title={columnTitle(column)}
          className={clsx('inline-flex items-center gap-0.5', column !== 'completed' && 'text-ink')}
        >
          <ColumnIcon column={column} labelled />
          {id}
        </span>
      ))}
      <More count={blockers.length - SHOWN.blockers} />
    </p>
  );
}

function Scopes({ scopes: [first = '', ...rest] }: { scopes: string[] }): ReactNode {
  return (
    <p className="flex items-center gap-1">
      <Pencil role="img" aria-label={t('Write scopes')} className="size-3 shrink-0" />
      <ShortPath path={first} />
      <More count={rest.length} />
    </p>
  );
}

/** dsh warns for a task that has not started too, but only two running tasks can collide now. */
function Overlaps({ overlaps, running }: { overlaps: Overlap[]; running: boolean }): ReactNode {
  return (
    <div
      className={clsx(
        'flex gap-1',
        running && 'rounded-md bg-warn-soft px-1.5 py-0.5 text-warn columns:py-1',
      )}
    >
      <TriangleAlert aria-hidden className="mt-0.5 size-3 shrink-0 text-warn" />
      <div className="min-w-0 space-y-0.5">
        {overlaps.slice(0, SHOWN.overlaps).map(({ taskId, paths: [first = '', ...rest] }) => (
          <p key={taskId} className="line-clamp-3 wrap-anywhere">
            {rich('<b>Overlaps {task}</b> on {path}', {
              b: (words) => <span className={clsx(running && 'font-medium')}>{words}</span>,
              task: taskId,
              path: <WrappedPath path={first} />,
            })}{' '}
            <More count={rest.length} />
          </p>
        ))}
        {overlaps.length > SHOWN.overlaps && (
          <p>{t('and {count} more', { count: overlaps.length - SHOWN.overlaps })}</p>
        )}
      </div>
    </div>
  );
}

function More({ count }: { count: number }): ReactNode {
  return count > 0 && <span className="shrink-0">+{count}</span>;
}
