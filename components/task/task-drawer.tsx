import type { ReactNode } from 'react';
import { VerdictBadge } from '@/components/facts/verdict-badge';
import { useTeamScreen } from '@/components/state/team-context';
import { useUrlActions } from '@/components/state/url-state';
import { useEvidence } from '@/components/state/use-audit';
import { Button } from '@/components/ui/button';
import { Code } from '@/components/ui/code';
import { ColumnIcon } from '@/components/ui/column-icon';
import { Markdown } from '@/components/ui/markdown';
import { Notice } from '@/components/ui/notice';
import { Overlay } from '@/components/ui/overlay';
import { Section } from '@/components/ui/section';
import { enumerate, formatMoment, joinSentences } from '@/lib/i18n/format';
import { t } from '@/lib/i18n/translate';
import { columnOf, columnTitle } from '@/lib/team/columns';
import { graphOf } from '@/lib/team/graph';
import type { Task, Team } from '@/lib/team/model';
import { TaskControls } from './task-controls';
import { RelatedTasks } from '@/components/facts/related-tasks';
import { TaskRecord } from './task-record';

export function TaskDrawer({ taskId }: { taskId: string }): ReactNode {
  const { select, review } = useUrlActions();
  const { team, replayedAt } = useTeamScreen();
  const task = team.tasks.find(({ id }) => id === taskId);
  const eyebrow = task ? (
    <>
      <ColumnIcon column={columnOf(task)} />
      {columnTitle(columnOf(task))} · {task.id} · {t('revision {revision}', { revision: task.revision })}
    </>
  ) : (
    t('Not on the board')
  );
  return (
    <Overlay kind="drawer" title={task?.subject ?? taskId} eyebrow={eyebrow} onClose={() => select()}>
      {replayedAt !== undefined && (
        <Notice tone="warn">
          {joinSentences(
            t('This is the task as it was at {time}.', { time: formatMoment(replayedAt) }),
            t('This is a replay, and the past cannot be changed.'),
          )}
        </Notice>
      )}
      {task ? (
        <>
          <TaskControls task={task} />
          {task.status === 'completed' && replayedAt === undefined && (
            <p className="flex items-center gap-2">
              <Button onClick={() => review(task.id)}>{t('Review')}</Button>
              <VerdictBadge verdict={task.verdict} />
            </p>
          )}
          <TaskDetails team={team} task={task} />
        </>
      ) : (
        <Absence taskId={taskId} />
      )}
      <TaskRecord taskId={taskId} />
    </Overlay>
  );
}

function Absence({ taskId }: { taskId: string }): ReactNode {
  const { replayedAt = Infinity } = useTeamScreen();
  const revisions = useEvidence(taskId).data?.revisions;
  if (!revisions) return null;
  const createdAt = revisions[0]?.time;
  return (
    <Notice>
      {createdAt === undefined
        ? t('This Team has never had such a task.')
        : createdAt > replayedAt
          ? t('This task had not been created yet.')
          : t('This task has been deleted.')}
    </Notice>
  );
}

function TaskDetails({ team, task }: { team: Team; task: Task }): ReactNode {
  const roots = graphOf(team.tasks).rootBlockers(task.id);
  const sharedPaths = new Map(
    task.status === 'completed' ? [] : task.overlaps.map(({ taskId, paths }) => [taskId, paths]),
  );
  return (
    <>
      <Section title={t('Description')}>
        <Markdown text={task.description} />
      </Section>
      <RelatedTasks
        title={t('Blocked by')}
        team={team}
        tasks={team.tasks.filter(({ id }) => task.blockedBy.includes(id))}
      />
      <RelatedTasks
        title={t('Root blockers')}
        team={team}
        tasks={roots.some(({ id }) => !task.blockedBy.includes(id)) ? roots : []}
      />
      <RelatedTasks
        title={t('Blocks')}
        team={team}
        tasks={team.tasks.filter(({ blockedBy }) => blockedBy.includes(task.id))}
      />
      <Section title={t('Write scopes')}>
        {task.writeScopes.length === 0 && <p className="text-muted">{t('None declared.')}</p>}
        <ul className="flex flex-wrap gap-1.5 wrap-anywhere">
          {task.writeScopes.map((scope) => (
            <li key={scope}>
              <Code>{scope}</Code>
            </li>
          ))}
        </ul>
      </Section>
      <RelatedTasks
        title={t('Overlaps work in progress')}
        team={team}
        tasks={team.tasks.filter(({ id }) => sharedPaths.has(id))}
        note={({ id }) => (
          <span className="text-warn">
            {t('Both may write {paths}', { paths: enumerate(sharedPaths.get(id) ?? []) })}
          </span>
        )}
      />
    </>
  );
}
