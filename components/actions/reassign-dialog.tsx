import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { useTRPC } from '@/components/api/trpc';
import { useObstacle, useTeamScreen } from '@/components/state/team-context';
import { Checkbox, TextField } from '@/components/ui/fields';
import { Notice } from '@/components/ui/notice';
import { t } from '@/lib/i18n/translate';
import { MAX_REASON_LENGTH } from '@/lib/team/actions';
import { nameOf } from '@/lib/team/members';
import type { Task, Team } from '@/lib/team/model';
import { previewReassignment } from '@/lib/team/previews';
import { reassignRefusal } from '@/lib/team/refusals';
import { ActionDialog } from './action-dialog';
import { Effects } from './effects';
import { OwnerPicker } from './owner-picker';
import { ReassignResult } from './reassign-result';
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
  const [notify, setNotify] = useState(true);
  const [notifyLead, setNotifyLead] = useState(false);
  const [interrupt, setInterrupt] = useState(false);
  const [reason, setReason] = useState('');
  const reassign = useMutation(useTRPC().task.reassign.mutationOptions());

  // Before a choice is made, only what would refuse the easiest choice is worth saying.
  const choice = ownerId === undefined ? (seen.ownerId ? null : team.id) : ownerId;
  const obstacle = useObstacle('board') ?? reassignRefusal(team, current, choice)?.message;
  const leaverId = seen.ownerId === ownerId ? undefined : seen.ownerId;
  const canInterrupt = leaverId !== undefined && leaverId !== team.id;
  const toldIds = [ownerId, leaverId].flatMap((id) => id ?? []);
  const effects = ownerId === undefined ? [] : previewReassignment(team, current, ownerId);
  const steps = { notify, notifyLead, interrupt: interrupt && canInterrupt, reason: reason || undefined };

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
      <OwnerPicker team={team} task={seen} value={ownerId} onChange={setOwnerId} />
      <section aria-label={t('Effect')} hidden={obstacle !== undefined}>
        {effects.length > 0 ? (
          <Effects effects={effects} />
        ) : (
          <Notice>{t('Choose an owner to see what will happen.')}</Notice>
        )}
      </section>
      <Checkbox
        checked={notify}
        onChange={setNotify}
        label={
          ownerId === undefined
            ? t('Tell the owners')
            : t('Tell {names}', { names: toldIds.map((id) => nameOf(team.members, id)) })
        }
        hint={t('dsh wakes nobody by itself. The message says that a person sent it.')}
      />
      {canInterrupt && (
        <Checkbox
          checked={interrupt}
          onChange={setInterrupt}
          label={t('Interrupt {name}', { name: nameOf(team.members, leaverId) })}
          hint={t('Ends its current turn, if it is in one.')}
        />
      )}
      {!(notify && toldIds.includes(team.id)) && (
        <Checkbox
          checked={notifyLead}
          onChange={setNotifyLead}
          label={t('Tell the Lead agent too')}
          hint={t('So that it does not plan around the old owner.')}
        />
      )}
      <TextField
        label={t('Reason')}
        placeholder={t('Optional. The owners see it.')}
        value={reason}
        maxLength={MAX_REASON_LENGTH}
        onChange={setReason}
      />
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
