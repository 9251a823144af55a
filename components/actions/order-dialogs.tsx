/** dsh cannot give a blocked task an owner, so for such a task the Lead leaves a standing order. */
import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { useTRPC } from '@/components/api/trpc';
import { useObstacle, useTeamScreen } from '@/components/state/team-context';
import { Notice } from '@/components/ui/notice';
import { t } from '@/lib/i18n/translate';
import { openBlockers } from '@/lib/team/graph';
import { nameOf } from '@/lib/team/members';
import type { Task } from '@/lib/team/model';
import { orderRefusal } from '@/lib/team/refusals';
import { ActionDialog } from './action-dialog';
import { OwnerPicker } from './owner-picker';
import { useSeenTask } from './use-seen-task';

export function OrderDialog({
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
  const order = useMutation(useTRPC().task.assignWhenReady.mutationOptions());
  const blockers = openBlockers(team.tasks, current);
  const label =
    ownerId === null
      ? t('Cancel the order')
      : ownerId === undefined
        ? t('Assign when ready')
        : t('Assign to {name} when ready', { name: nameOf(team.members, ownerId) });
  return (
    <ActionDialog
      title={t('Assign {task}', { task: seen.id })}
      task={task}
      request={order}
      obstacle={useObstacle('board') ?? orderRefusal(team, current, ownerId ?? team.id)?.message}
      submitLabel={label}
      onSubmit={
        ownerId === undefined
          ? undefined
          : (requestId) => order.mutate({ ...task.target, requestId, ownerId })
      }
    >
      <OwnerPicker
        team={team}
        holderId={seen.order?.ownerId}
        words={{ holder: t('Chosen earlier'), nobody: t('Nobody (cancel the order)') }}
        value={ownerId}
        onChange={setOwnerId}
      />
      <Notice>
        {blockers.length === 0
          ? t('{task} has become ready, so it is assigned at once.', { task: seen.id })
          : t(
              '{task} waits for {blockers}. Once it is ready, the dashboard assigns it and tells the owner, as your standing order. The dashboard must be running, but no page need be open.',
              { task: seen.id, blockers },
            )}
      </Notice>
    </ActionDialog>
  );
}

export function CancelOrderDialog({ task: opened }: { task: Task }): ReactNode {
  const task = useSeenTask(opened);
  const cancel = useMutation(useTRPC().task.assignWhenReady.mutationOptions());
  return (
    <ActionDialog
      title={t('Cancel the standing order for {task}', { task: opened.id })}
      task={task}
      request={cancel}
      obstacle={useObstacle('page')}
      submitLabel={t('Cancel the order')}
      onSubmit={(requestId) => cancel.mutate({ ...task.target, requestId, ownerId: null })}
    >
      <p>{t('The task stays as it is, and the dashboard assigns it to nobody.')}</p>
    </ActionDialog>
  );
}
