import type { ReactNode } from 'react';
import { useUrlActions } from '@/components/state/url-state';
import { ColumnIcon } from '@/components/ui/column-icon';
import { Section } from '@/components/ui/section';
import { useCapped } from '@/components/ui/use-capped';
import { columnOf, columnTitle } from '@/lib/team/columns';
import { ownerOf } from '@/lib/team/members';
import type { Task, Team } from '@/lib/team/model';

interface RelatedTasksProps {
  title: string;
  team: Team;
  tasks: Task[];
  /** A second line under a task. */
  note?: (task: Task) => ReactNode;
}

const LISTED_AT_FIRST = 12;

/** A titled list of related tasks, each with its state and owner. An empty one is left out. */
export function RelatedTasks({ title, team, tasks, note }: RelatedTasksProps): ReactNode {
  const { select } = useUrlActions();
  const [listed, more] = useCapped(tasks, LISTED_AT_FIRST);
  if (tasks.length === 0) return null;
  return (
    <Section title={title}>
      <ul className="-mx-2">
        {listed.map((task) => (
          <li key={task.id}>
            <button
              type="button"
              onClick={() => select({ task: task.id })}
              className="block w-full rounded-md px-2 py-1 text-left hover:bg-hover"
            >
              <span className="flex items-center gap-1.5">
                <ColumnIcon column={columnOf(task)} />
                <span className="shrink-0 text-muted tabular-nums">{task.id}</span>
                <span className="flex-1 truncate">{task.subject}</span>
                <span className="max-w-2/5 truncate text-xs text-muted">
                  {[columnTitle(columnOf(task)), ownerOf(team.members, task)].filter(Boolean).join(' · ')}
                </span>
              </span>
              {note && <span className="block pl-5 text-xs wrap-anywhere">{note(task)}</span>}
            </button>
          </li>
        ))}
      </ul>
      {more}
    </Section>
  );
}
