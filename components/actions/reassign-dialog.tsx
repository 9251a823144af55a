import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { useTRPC } from '@/components/api/trpc';
import { useObstacle, useTeamScreen } from '@/components/state/team-context';
import { Notice } from '@/components/ui/notice';
import { t } from '@/lib/i18n/translate';
import { nameOf } from '@/lib/team/members';
import type { Task, Team } from '@/lib/team/model';
import { previewReassignment } from '@/lib/team/previews';
import { reassignRefusal } from '@/lib/team/refusals';
import { ActionDialog } from './action-dialog';
import { Effects } from './effects';
import { OwnerPicker } from './owner-picker';
import { ReassignResult } from './reassign-result';
import { useHandOverSteps } from './use-hand-over-steps';
import { useSeenTask } from './use-seen-task';

export function ReassignDialog({
  task: opened,
  ownerId: suggestedId,
}: {
  task: Task;
  ownerId?: string;
}): ReactNode {
  const { team } = useTeamScreen();
  const task = useSeenTask(opened);
  const { seen, current = seen } = task;
  const [ownerId, setOwnerId] = useState<string | null | undefined>(suggestedId);
  const { steps, fields } = useHandOverSteps(seen.ownerId, ownerId);
  const reassign = useMutation(useTRPC().task.reassign.mutationOptions());

  // Before a choice is made, only what would refuse the easiest choice is worth saying.
  const choice = ownerId === undefined ? (seen.ownerId ? null : team.id) : ownerId;
  const obstacle = useObstacle('board') ?? reassignRefusal(team, current, choice)?.message;
  const effects = ownerId === undefined ? [] : previewReassignment(team, current, ownerId);

  return (
    <ActionDialog
      title={t(opened.ownerId ? 'Reassign {task}' : 'Assign {task}', { task: seen.id })}
      task={task}
      request={reassign}
      obstacle={obstacle}
      submitLabel={submitLabel(team, ownerId)}
      onSubmit={
        ownerId === undefined
          ? undefined
          : (requestId) => reassign.mutate({ ...task.target, requestId, ownerId, ...steps })
      }
      result={reassign.data && <ReassignResult result={reassign.data} />}
    >
      <OwnerPicker team={team} holderId={seen.ownerId} value={ownerId} onChange={setOwnerId} />
      <section aria-label={t('Effect')} hidden={obstacle !== undefined}>
        {effects.length > 0 ? (
          <Effects effects={effects} />
        ) : (
          <Notice>{t('Choose an owner to see what will happen.')}</Notice>
        )}
      </section>
      {fields}
    </ActionDialog>
  );
}

function submitLabel(team: Team, ownerId: string | null | undefined): string {
  if (ownerId === undefined) return t('Assign');
  if (ownerId === null) return t('Unassign');
  return ownerId === team.id
    ? t('Take over as Lead')
    : t('Assign to {name}', { name: nameOf(team.members, ownerId) });
}
