import clsx from 'clsx';
import { Flag } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import { useTeamScreen } from '@/components/state/team-context';
import { useUrlActions } from '@/components/state/url-state';
import { ColumnIcon } from '@/components/ui/column-icon';
import { t } from '@/lib/i18n/translate';
import { columnOf } from '@/lib/team/columns';
import type { TaskGraph } from '@/lib/team/graph';
import { ownerOf } from '@/lib/team/members';
import type { Member, Task } from '@/lib/team/model';
import { NODE_SIZE } from './geometry';
import { relationOf, useGraphState, type Relation } from './graph-context';

/** The first click selects the task, and the second opens it. A task with no dependency has nothing to light up. */
export function TaskNode({ id, linked }: { id: string; linked: boolean }): ReactNode {
  const { members } = useTeamScreen().team;
  const state = useGraphState();
  const task = state.graph.get(id);
  if (!task) return null;
  const relation = relationOf(state, id);
  return (
    <NodeBox
      task={task}
      linked={linked}
      relation={relation}
      dimmed={relation === 'unrelated' || !state.shownIds.has(id)}
      critical={state.critical.has(id)}
      isStart={id === state.startId}
      {...noteOn(task, state.graph, members)}
    />
  );
}

interface Note {
  note: string;
  /** How many more root blockers it has. Unlike the note, this is never cut short. */
  more?: string;
}

interface NodeBoxProps extends Note {
  task: Task;
  linked: boolean;
  relation?: Relation;
  dimmed: boolean;
  critical: boolean;
  isStart: boolean;
}

const NodeBox = memo(function NodeBox({
  task,
  linked,
  relation,
  dimmed,
  critical,
  isStart,
  note,
  more = '',
}: NodeBoxProps): ReactNode {
  const { select, setParams } = useUrlActions();
  const { id } = task;
  const completed = task.status === 'completed';
  return (
    <div
      data-task={id}
      data-relation={relation}
      data-first-match={isStart || undefined}
      style={{ height: NODE_SIZE.height }}
      className="pointer-events-auto rounded-lg bg-sunken"
    >
      <button
        type="button"
        aria-pressed={linked ? relation === 'selected' : undefined}
        title={`${task.subject}\n${note} ${more}`.trim()}
        onClick={() => (relation === 'selected' || !linked ? select({ task: id }) : setParams({ focus: id }))}
        className={clsx(
          'flex size-full scroll-mt-16 flex-col rounded-lg border px-2 py-1 text-left text-xs text-muted',
          // It recedes by losing its card and its colours, so that its text can still be read.
          dimmed ? 'border-dashed grayscale' : 'bg-surface',
          relation && relation !== 'unrelated' ? 'border-accent' : 'hover:border-line-strong',
          relation === 'selected' && 'ring-2 ring-accent',
        )}
      >
        <span className="flex items-center gap-1">
          <ColumnIcon column={columnOf(task)} labelled />
          {id}
          {critical && (
            <Flag
              role="img"
              aria-label={t('On the critical path')}
              className="ml-auto size-3 fill-current text-warn"
            />
          )}
        </span>
        <span
          className={clsx(
            'line-clamp-2 flex-1 wrap-anywhere',
            !completed && !dimmed && 'font-medium text-ink',
          )}
        >
          {task.subject}
        </span>
        <span className="flex w-full gap-0.5 text-[0.6875rem] tracking-tight">
          <span className="truncate">{note}</span>
          {more && (
            <>
              {' '}
              <span className="shrink-0">{more}</span>
            </>
          )}
        </span>
      </button>
    </div>
  );
});

export function describeRoot(root: Task, members: readonly Member[]): string {
  return `${root.id} (${ownerOf(members, root) ?? t('unclaimed')})`;
}

function noteOn(task: Task, graph: TaskGraph<Task>, members: readonly Member[]): Note {
  if (task.status !== 'pending') return { note: ownerOf(members, task) ?? '' };
  const roots = graph.rootBlockers(task.id);
  if (roots[0])
    return {
      note: `← ${describeRoot(roots[0], members)}`,
      more: roots.length > 1 ? `+${roots.length - 1}` : '',
    };
  const heldUp = graph.heldUpBy(task.id).size;
  if (heldUp === 0) return { note: t('Ready') };
  return {
    note: t('Unlocks {now} now, {all} in all', { now: graph.unlockedBy(task.id).length, all: heldUp }),
  };
}
