import { useQuery } from '@tanstack/react-query';
import clsx from 'clsx';
import { Asterisk, Clock3, TriangleAlert, Users } from 'lucide-react';
import Link from 'next/link';
import { useMemo, type ReactNode } from 'react';
import { partition } from 'remeda';
import { RETRY_ON_ERROR } from '@/components/api/stale-queries';
import { useTRPC } from '@/components/api/trpc';
import { useTeamScreen } from '@/components/state/team-context';
import { useUrlActions, useUrlParams } from '@/components/state/url-state';
import { teamPath } from '@/components/state/team-path';
import { ColumnIcon } from '@/components/ui/column-icon';
import { EmptyState } from '@/components/ui/empty-state';
import { WrappedPath } from '@/components/ui/path';
import { rich } from '@/components/ui/rich';
import { useCapped } from '@/components/ui/use-capped';
import { VirtualList } from '@/components/ui/virtual-list';
import { enumerate, joinSentences } from '@/lib/i18n/format';
import { t } from '@/lib/i18n/translate';
import { columnOf } from '@/lib/team/columns';
import { describeTitle } from '@/lib/team/describe';
import { ownerOf } from '@/lib/team/members';
import type { Task } from '@/lib/team/model';
import { buildScopeRows, indexSharers, type ScopeRow, type Sharers } from '@/lib/team/scopes';
import { ChangedFiles } from './changed-files';

const MAX_INDENT = 6;
const NAMED_TASKS = 8;

export function ScopesView({ shown }: { shown: Task[] }): ReactNode {
  const [running, others] = partition(shown, ({ status }) => status === 'in_progress');
  return (
    <>
      <ChangedFiles title={t('Really changed by running tasks')} shown={running} />
      <ScopeTree shown={shown} />
      <ChangedFiles title={t('Really changed by other tasks')} shown={others} />
    </>
  );
}

function ScopeTree({ shown }: { shown: Task[] }): ReactNode {
  const { team } = useTeamScreen();
  const { data: foreign = [] } = useQuery(
    useTRPC().team.foreignClaims.queryOptions({ teamId: team.id }, RETRY_ON_ERROR),
  );
  // A completed task claims nothing any more, so it is listed only when it is asked for.
  const tasks =
    useUrlParams('state').state === 'completed'
      ? shown
      : shown.filter(({ status }) => status !== 'completed');
  const rows = buildScopeRows(tasks, team.tasks, foreign);
  const sharersAt = indexSharers(tasks, team.tasks);
  const undeclared = tasks.filter(({ writeScopes }) => writeScopes.length === 0).length;
  if (rows.length === 0) {
    return (
      <EmptyState title={t('No write scopes to show')}>
        {t('No unfinished task here declares one. Filter by Completed to see the scopes of finished work.')}
      </EmptyState>
    );
  }
  return (
    <>
      <p className="py-1 text-xs text-muted">
        {joinSentences(
          t('Write scopes are advisory: dsh blocks no write.'),
          undeclared > 0 &&
            t('Tasks that declare none, and could write anywhere: {count}.', { count: undeclared }),
        )}
      </p>
      <VirtualList
        label={t('Write scopes')}
        items={rows}
        keyOf={({ path }) => path}
        estimatedHeight={33}
        className="divide-y rounded-xl border bg-surface"
      >
        {(row) => <Row row={row} sharersAt={sharersAt} />}
      </VirtualList>
    </>
  );
}

function Row({ row, sharersAt }: { row: ScopeRow; sharersAt: (path: string) => Sharers }): ReactNode {
  const { select } = useUrlActions();
  const { members } = useTeamScreen().team;
  const { path, label, depth, declaredBy, otherTeams } = row;
  const { now, ifStarted } = useMemo(() => sharersAt(path), [sharersAt, path]);
  // Where some have to be left out, those in progress are not.
  const [listedTasks, more] = useCapped(
    declaredBy.length > NAMED_TASKS
      ? partition(declaredBy, ({ status }) => status === 'in_progress').flat()
      : declaredBy,
    NAMED_TASKS,
  );
  const listed = (ids: string[]): string =>
    ids.length > NAMED_TASKS
      ? t('{tasks} and {count} more', {
          tasks: enumerate(ids.slice(0, NAMED_TASKS)),
          count: ids.length - NAMED_TASKS,
        })
      : enumerate(ids);
  return (
    <div data-path={path} className="grid gap-x-3 gap-y-1 px-3 py-1.5 half:grid-cols-[2fr_3fr]">
      <span
        title={path}
        style={{ paddingLeft: `${Math.min(depth, MAX_INDENT)}rem` }}
        className={clsx('font-mono text-xs leading-5 wrap-anywhere', declaredBy.length === 0 && 'text-muted')}
      >
        <WrappedPath path={label} />
      </span>
      <div className="min-w-0 space-y-0.5 empty:hidden">
        {listedTasks.map((task) => (
          <button
            key={task.id}
            type="button"
            onClick={() => select({ task: task.id })}
            className="flex h-5 w-full scroll-mt-16 items-center gap-1.5 text-left text-xs hover:underline"
          >
            <ColumnIcon column={columnOf(task)} labelled />
            <span className="shrink-0 text-muted">{task.id}</span>
            <span className="flex-1 truncate">{task.subject}</span>
            <span className="max-w-1/3 truncate text-muted">{ownerOf(members, task)}</span>
          </button>
        ))}
        {more}
        {declaredBy.length > 0 && path.includes('*') && (
          <Flag icon={<Asterisk />} className="bg-hover">
            {t('dsh has no wildcards: * is a literal character here, and stands for no other name.')}
          </Flag>
        )}
        {now.length > 0 && (
          <Flag icon={<TriangleAlert />} className="bg-warn-soft font-medium text-warn">
            {t('Overlapping now: {tasks}', { tasks: listed(now) })}
          </Flag>
        )}
        {ifStarted.length > 0 && (
          <Flag icon={<Clock3 />} className="bg-hover">
            {t('Will overlap if started: {tasks}', { tasks: listed(ifStarted) })}
          </Flag>
        )}
        {otherTeams.map(({ teamId, teamTitle, taskId, scope }) => (
          <Flag key={`${teamId} ${taskId} ${scope}`} icon={<Users />} className="bg-accent-soft text-accent">
            {rich('Another Team is at work here: <link>{team}, {task}</link>', {
              link: (words) => (
                <Link
                  prefetch={false}
                  href={`${teamPath(teamId)}?task=${encodeURIComponent(taskId)}`}
                  className="underline"
                >
                  {words}
                </Link>
              ),
              team: describeTitle(teamTitle),
              task: taskId,
            })}
          </Flag>
        ))}
      </div>
    </div>
  );
}

function Flag({
  icon,
  className,
  children,
}: {
  icon: ReactNode;
  className: string;
  children: ReactNode;
}): ReactNode {
  return (
    <p className={clsx('flex w-fit gap-1 rounded-md px-1.5 py-0.5 text-xs wrap-anywhere', className)}>
      <span aria-hidden className="mt-0.5 *:size-3">
        {icon}
      </span>
      <span>{children}</span>
    </p>
  );
}
