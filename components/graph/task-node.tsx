import clsx from 'clsx';
import { Flag } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTeamScreen } from '@/components/team/team-context';
import { select, setParams } from '@/components/team/url-state';
import { ColumnIcon } from '@/components/ui/column-icon';
import { columnOf } from '@/lib/team/columns';
import type { TaskGraph } from '@/lib/team/graph';
import { ownerOf } from '@/lib/team/members';
import type { Member, Task } from '@/lib/team/model';
import { relationOf, useGraphState } from './graph-context';
import { NODE_SIZE } from './layout';

/** The first click selects the task, and the second opens it. A task with no dependency has nothing to light up. */
export function TaskNode({ id, linked }: { id: string; linked: boolean }): ReactNode {
  const { members } = useTeamScreen().team;
  const state = useGraphState();
  const task = state.graph.get(id);
  if (!task) return null;
  const relation = relationOf(state, id);
  const completed = task.status === 'completed';
  const note = noteOn(task, state.graph, members);
  return (
    <div
      data-task={id}
      data-relation={relation}
      style={{ height: NODE_SIZE.height }}
      className={clsx(
        'pointer-events-auto rounded-lg bg-sunken',
        (relation === 'unrelated' || !state.shownIds.has(id)) && '*:opacity-30',
      )}
    >
      <button
        type="button"
        aria-pressed={linked ? relation === 'selected' : undefined}
        title={`${task.subject}\n${note}`}
        onClick={() =>
          relation === 'selected' || !linked ? select({ task: id }) : setParams({ focus: id }, 'replaceState')
        }
        className={clsx(
          'flex size-full flex-col rounded-lg border bg-surface px-2 py-1 text-left text-xs text-muted',
          relation && relation !== 'unrelated' ? 'border-accent' : 'hover:border-line-strong',
          relation === 'selected' && 'ring-2 ring-accent',
        )}
      >
        <span className="flex items-center gap-1">
          <ColumnIcon column={columnOf(task)} labelled />
          {id}
          {state.critical.includes(id) && (
            <Flag
              role="img"
              aria-label="On the critical path"
              className="ml-auto size-3 fill-current text-warn"
            />
          )}
        </span>
        <span className={clsx('line-clamp-2 flex-1 wrap-anywhere', !completed && 'font-medium text-ink')}>
          {task.subject}
        </span>
        <span className="w-full truncate text-[0.6875rem] tracking-tight">{note}</span>
      </button>
    </div>
  );
}

export function describeRoot(root: Task, members: readonly Member[]): string {
  return `${root.id} (${ownerOf(members, root) ?? 'unclaimed'})`;
}

function noteOn(task: Task, graph: TaskGraph<Task>, members: readonly Member[]): string {
  if (task.status !== 'pending') return ownerOf(members, task) ?? '';
  const [root, ...otherRoots] = graph.rootBlockers(task.id);
  if (root) return `← ${describeRoot(root, members)}${otherRoots.length > 0 ? ` +${otherRoots.length}` : ''}`;
  const heldUp = graph.heldUpBy(task.id).size;
  return heldUp === 0 ? 'Ready' : `Unlocks ${graph.unlockedBy(task.id).length} now, ${heldUp} in all`;
}
