/** A task's revisions from dsh's log, with the operator's actions from the journal between them. */
import { useQuery } from '@tanstack/react-query';
import { useEffect, type ReactNode } from 'react';
import { useTRPC } from '@/components/api/trpc';
import { Section } from '@/components/ui/section';
import { Clock } from '@/components/ui/time';
import type { Action, JournalEntry } from '@/lib/team/actions';
import { nameOf } from '@/lib/team/members';
import type { Team } from '@/lib/team/model';
import { describeChanges } from '@/lib/team/task-changes';
import { ChangeList } from './change-list';

/** The journal is not part of the stream, and another tab can add to it. */
const JOURNAL_REFRESH_MS = 3000;

export function TaskHistory({
  team,
  taskId,
  revision,
}: {
  team: Team;
  taskId: string;
  revision?: number;
}): ReactNode {
  const trpc = useTRPC();
  const {
    data: revisions,
    isError,
    refetch,
  } = useQuery(trpc.task.revisions.queryOptions({ teamId: team.id, taskId }));
  const { data: journal = [] } = useQuery(
    trpc.team.journal.queryOptions({ teamId: team.id }, { refetchInterval: JOURNAL_REFRESH_MS }),
  );
  useEffect(() => void refetch(), [revision, refetch]);

  const actions = journal.filter(
    ({ action, outcome }) =>
      ('taskId' in action ? action.taskId : outcome.status === 'applied' && outcome.taskId) === taskId,
  );
  const madeRevision = ({ outcome }: JournalEntry): number | undefined =>
    outcome.status === 'applied' ? outcome.revision : undefined;
  const rows = [
    ...(revisions ?? []).map(({ task, time }, index, all) => {
      const before = all[index - 1]?.task;
      const action = actions.find((entry) => madeRevision(entry) === task.revision)?.action;
      const body = (
        <>
          {before ? (
            <ChangeList changes={describeChanges(before, task, team.members)} />
          ) : (
            <p>Created: {task.subject}</p>
          )}
          {action?.kind === 'reassign' && action.reason && (
            <p className="text-muted">Reason: {action.reason}</p>
          )}
        </>
      );
      return {
        key: `revision-${task.revision}`,
        time,
        heading: `Revision ${task.revision}${action ? ', from the dashboard' : ''}`,
        body,
      };
    }),
    ...actions
      .filter((entry) => madeRevision(entry) === undefined)
      .map((entry) => ({
        key: entry.id,
        time: entry.time,
        heading: 'From the dashboard',
        body: <p>{describeEntry(team, entry)}</p>,
      })),
  ];

  return (
    <Section title="History">
      {rows.length === 0 && (
        <p className="text-muted">
          {revisions ? 'None.' : isError ? 'It cannot be loaded while the page is disconnected.' : 'Loading…'}
        </p>
      )}
      <ol className="space-y-2.5 border-l pl-3 wrap-anywhere empty:hidden">
        {rows
          .sort((a, b) => a.time - b.time)
          .reverse()
          .map(({ key, time, heading, body }) => (
            <li key={key}>
              <p className="flex justify-between gap-3 text-xs text-muted">
                {heading}
                <Clock time={time} />
              </p>
              {body}
            </li>
          ))}
      </ol>
    </Section>
  );
}

function describeEntry(team: Team, { action, outcome }: JournalEntry): string {
  const what = describeAction(team, action);
  if (outcome.status === 'refused') return `${what}: refused. ${outcome.message}`;
  return outcome.status === 'applied'
    ? `${what}: accepted by dsh`
    : `${what}: unconfirmed, because no answer was recorded`;
}

function describeAction({ members }: Team, action: Action): string {
  if (action.kind === 'reassign')
    return action.ownerId === null ? 'Unassign' : `Reassign to ${nameOf(members, action.ownerId)}`;
  if (action.kind === 'set_dependencies') return 'Set blockers';
  const verb = action.kind.charAt(0).toUpperCase() + action.kind.slice(1);
  return 'memberId' in action ? `${verb} ${nameOf(members, action.memberId)}` : verb;
}
