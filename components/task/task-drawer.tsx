import type { ReactNode } from 'react';
import type { Outage } from '@/components/api/outage';
import { select } from '@/components/team/use-selection';
import { Code } from '@/components/ui/code';
import { ColumnIcon } from '@/components/ui/column-icon';
import { Markdown } from '@/components/ui/markdown';
import { Notice } from '@/components/ui/notice';
import { Overlay } from '@/components/ui/overlay';
import { Section } from '@/components/ui/section';
import { COLUMN_TITLES, columnOf } from '@/lib/team/columns';
import type { Task, Team } from '@/lib/team/model';
import { Ownership } from './ownership';
import { TaskHistory } from './task-history';
import { TaskLinks } from './task-links';

export function TaskDrawer({
  team,
  taskId,
  outage,
}: {
  team: Team;
  taskId: string;
  outage?: Outage;
}): ReactNode {
  const task = team.tasks.find(({ id }) => id === taskId);
  const eyebrow = task ? (
    <>
      <ColumnIcon column={columnOf(task)} />
      {COLUMN_TITLES[columnOf(task)]} · {task.id} · revision {task.revision}
    </>
  ) : (
    'Not on the board'
  );
  return (
    <Overlay kind="drawer" title={task?.subject ?? taskId} eyebrow={eyebrow} onClose={() => select()}>
      {task ? (
        <>
          <Ownership key={task.id} team={team} task={task} outage={outage} />
          <TaskDetails team={team} task={task} />
        </>
      ) : (
        <Notice>This task has been deleted, or has never existed.</Notice>
      )}
      <TaskHistory team={team} taskId={taskId} revision={task?.revision} />
    </Overlay>
  );
}

function TaskDetails({ team, task }: { team: Team; task: Task }): ReactNode {
  const sharedPaths = new Map(
    task.status === 'completed' ? [] : task.overlaps.map(({ taskId, paths }) => [taskId, paths]),
  );
  return (
    <>
      <Section title="Description">
        <Markdown text={task.description} />
      </Section>
      <TaskLinks
        title="Blocked by"
        team={team}
        tasks={team.tasks.filter(({ id }) => task.blockedBy.includes(id))}
      />
      <TaskLinks
        title="Blocks"
        team={team}
        tasks={team.tasks.filter(({ blockedBy }) => blockedBy.includes(task.id))}
      />
      <Section title="Write scopes">
        {task.writeScopes.length === 0 && <p className="text-muted">None declared.</p>}
        <ul className="flex flex-wrap gap-1.5 wrap-anywhere">
          {task.writeScopes.map((scope) => (
            <li key={scope}>
              <Code>{scope}</Code>
            </li>
          ))}
        </ul>
      </Section>
      <TaskLinks
        title="Overlaps work in progress"
        team={team}
        tasks={team.tasks.filter(({ id }) => sharedPaths.has(id))}
        note={({ id }) => <span className="text-warn">Both may write {sharedPaths.get(id)?.join(', ')}</span>}
      />
    </>
  );
}
