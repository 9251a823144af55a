/** Moves all or some of one member's tasks to another. */
import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { useTRPC, type Outputs } from '@/components/api/trpc';
import { useObstacle, useTeamScreen } from '@/components/state/team-context';
import { Choice } from '@/components/ui/fields';
import { t } from '@/lib/i18n/translate';
import { suggestOwner } from '@/lib/team/candidates';
import { openBlockers } from '@/lib/team/graph';
import { nameOf, ownerOf, tasksHeldBy } from '@/lib/team/members';
import type { Task } from '@/lib/team/model';
import { refusal, sayRefusal } from '@/lib/team/refusals';
import { ActionDialog } from './action-dialog';
import { OwnerPicker } from './owner-picker';
import { HandOverReceipts, type Line } from './receipts';
import { useHandOverSteps } from './use-hand-over-steps';

export function HandOverDialog({ memberId }: { memberId: string }): ReactNode {
  const { team } = useTeamScreen();
  // The revisions that are sent are those that the operator has seen.
  const [held] = useState(() => tasksHeldBy(team.tasks, memberId));
  const [keptIds, setKeptIds] = useState<string[]>([]);
  const [ownerId, setOwnerId] = useState<string | null | undefined>(() => suggestOwner(team, memberId)?.id);
  const { steps, fields } = useHandOverSteps(memberId, ownerId);
  const handOver = useMutation(useTRPC().task.reassignMany.mutationOptions());

  function whyNot(task: Task): string | undefined {
    const now = team.tasks.find(({ id }) => id === task.id);
    if (now?.revision !== task.revision)
      return handOver.isPending ? undefined : t('It has changed since you opened this.');
    const blockers = ownerId === null ? [] : openBlockers(team.tasks, now);
    return blockers.length > 0
      ? t('It waits for {blockers}, so it can only be unassigned.', { blockers })
      : undefined;
  }
  const chosen = held.filter((task) => !keptIds.includes(task.id) && whyNot(task) === undefined);
  const tasks = chosen.map(({ id, revision }) => ({ taskId: id, expectedRevision: revision }));
  const name = (held[0] && ownerOf(team.members, held[0])) ?? nameOf(team.members, memberId);
  const count = chosen.length;

  return (
    <ActionDialog
      title={t('Hand over the tasks of {name}', { name })}
      request={handOver}
      obstacle={useObstacle('board')}
      submitLabel={
        ownerId
          ? t('{count, plural, one {Hand # task to {name}} other {Hand # tasks to {name}}}', {
              count,
              name: nameOf(team.members, ownerId),
            })
          : t(ownerId === null ? 'Unassign' : 'Hand over')
      }
      onSubmit={
        ownerId === undefined || count === 0
          ? undefined
          : (requestId) => handOver.mutate({ teamId: team.id, requestId, tasks, ownerId, ...steps })
      }
      result={handOver.data && <Result made={handOver.data} />}
    >
      <div
        role="group"
        aria-label={t('Tasks')}
        className="max-h-40 divide-y overflow-y-auto rounded-lg border"
      >
        {held.length === 0 && <p className="px-3 py-1.5 text-muted">{t('No task')}</p>}
        {held.map((task) => (
          <Choice
            key={task.id}
            type="checkbox"
            checked={chosen.includes(task)}
            onChange={({ target }) =>
              setKeptIds(target.checked ? keptIds.filter((id) => id !== task.id) : [...keptIds, task.id])
            }
          >
            <span className="shrink-0 text-xs text-muted">{task.id}</span>
            <span className="min-w-0">
              <span className="block truncate">{task.subject}</span>
              <span className="text-xs text-warn empty:hidden">{whyNot(task)}</span>
            </span>
          </Choice>
        ))}
      </div>
      <OwnerPicker team={team} holderId={memberId} value={ownerId} onChange={setOwnerId} />
      {fields}
    </ActionDialog>
  );
}

function Result({ made: { results, followUps } }: { made: Outputs['task']['reassignMany'] }): ReactNode {
  const { members } = useTeamScreen().team;
  const lines = results.map((result): Line => {
    const task = result.taskId;
    if (result.status === 'refused')
      return ['trouble', t('{task} was not moved. {why}', { task, why: sayRefusal(result) })];
    if (result.status === 'unconfirmed') return ['trouble', `${task}: ${refusal('UNCONFIRMED').message}`];
    const { ownerId } = result.task;
    return [
      'done',
      ownerId
        ? t('{task} is assigned to {name}.', { task, name: nameOf(members, ownerId) })
        : t('{task} is unassigned.', { task }),
    ];
  });
  const [ownerId] = results.flatMap((result) =>
    result.status === 'applied' ? (result.task.ownerId ?? []) : [],
  );
  return <HandOverReceipts lines={lines} ownerId={ownerId} followUps={followUps} />;
}
