/** Each task's declared scopes, beside the files that it has really changed. */
import { useQuery } from '@tanstack/react-query';
import clsx from 'clsx';
import type { ReactNode } from 'react';
import { sortBy } from 'remeda';
import { RETRY_ON_ERROR } from '@/components/api/stale-queries';
import { useTRPC } from '@/components/api/trpc';
import { LineCounts } from '@/components/facts/line-counts';
import { useTeamScreen } from '@/components/state/team-context';
import { useUrlActions } from '@/components/state/url-state';
import { Code } from '@/components/ui/code';
import { ColumnIcon } from '@/components/ui/column-icon';
import { WrappedPath } from '@/components/ui/path';
import { useCapped } from '@/components/ui/use-capped';
import { describeChangeScope, describeMakers } from '@/lib/audit/describe-changes';
import type { TaskChange } from '@/lib/audit/model';
import { byTask } from '@/lib/audit/task-evidence';
import { t } from '@/lib/i18n/translate';
import { covers } from '@/lib/paths';
import { columnOf } from '@/lib/team/columns';
import { ownerOf } from '@/lib/team/members';
import type { Task } from '@/lib/team/model';

const FIRST = { tasks: 12, files: 6 };

export function ChangedFiles({ title, shown }: { title: string; shown: Task[] }): ReactNode {
  const { team, replayedAt } = useTeamScreen();
  // Without a recording, asking would only read every log for nothing.
  const enabled = replayedAt === undefined && team.tasks.some(({ changed }) => changed);
  const { data } = useQuery(
    useTRPC().audit.changes.queryOptions({ teamId: team.id }, { ...RETRY_ON_ERROR, enabled }),
  );
  const changesOf = byTask(enabled ? (data?.changes ?? []) : []);
  const [tasks, more] = useCapped(
    sortBy(
      shown.filter(({ id }) => changesOf(id).length > 0),
      ({ id }) => !changesOf(id).some(({ inScope }) => inScope === false),
    ),
    FIRST.tasks,
  );
  if (tasks.length === 0) return null;
  return (
    <section aria-label={title}>
      <h2 className="py-1 text-xs font-medium text-muted">{title}</h2>
      <ul className="divide-y rounded-xl border bg-surface">
        {tasks.map((task) => (
          <TaskRow key={task.id} task={task} changes={changesOf(task.id)} />
        ))}
      </ul>
      {more}
    </section>
  );
}

function TaskRow({ task, changes }: { task: Task; changes: TaskChange[] }): ReactNode {
  const { select } = useUrlActions();
  const { members, tasks } = useTeamScreen().team;
  const [listed, more] = useCapped(
    sortBy(changes, ({ inScope }) => inScope !== false),
    FIRST.files,
  );
  const rivals = tasks.filter(
    ({ id, status }) => id !== task.id && status === 'in_progress' && task.status === 'in_progress',
  );
  return (
    <li data-changed={task.id} className="grid gap-x-3 gap-y-1 px-3 py-2 text-xs half:grid-cols-[2fr_3fr]">
      <div className="min-w-0 space-y-1">
        <button
          type="button"
          onClick={() => select({ task: task.id })}
          className="flex h-5 w-full items-center gap-1.5 text-left hover:underline"
        >
          <ColumnIcon column={columnOf(task)} labelled />
          <span className="shrink-0 text-muted">{task.id}</span>
          <span className="flex-1 truncate">{task.subject}</span>
          <span className="max-w-1/3 truncate text-muted">{ownerOf(members, task)}</span>
        </button>
        <p className="flex flex-wrap gap-1 wrap-anywhere text-muted">
          {task.writeScopes.length === 0 && t('No scope declared')}
          {task.writeScopes.map((scope) => (
            <Code key={scope}>{scope}</Code>
          ))}
        </p>
      </div>
      <div className="min-w-0">
        <ul>
          {listed.map((change) => {
            const { id, path, inScope, actorIds, added, removed } = change;
            const theirs = rivals
              .filter(({ writeScopes }) => writeScopes.some((scope) => covers(scope, path)))
              .map((rival) => rival.id);
            return (
              <li key={id} className="flex items-start gap-2 py-px leading-4.5">
                <span className="min-w-0 flex-1 wrap-anywhere">
                  <span className="font-mono">
                    <WrappedPath path={path} />
                  </span>
                  {actorIds.length > 1 && (
                    <span className="block text-muted">{describeMakers(change, members)}</span>
                  )}
                  {theirs.length > 0 && (
                    <span className="block text-warn">
                      {t('In the scopes of the running {tasks}', { tasks: theirs })}
                    </span>
                  )}
                </span>
                <span
                  className={clsx(
                    'shrink-0 rounded-full',
                    inScope === false ? 'bg-warn-soft px-2 font-medium text-warn' : 'text-muted',
                  )}
                >
                  {describeChangeScope(change)}
                </span>
                <span className="flex min-w-12 justify-end">
                  <LineCounts added={added} removed={removed} />
                </span>
              </li>
            );
          })}
        </ul>
        {more}
      </div>
    </li>
  );
}
