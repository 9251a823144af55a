/** The drawers and the dialogs. They load as one, so that a drawer never arrives late, on top of a dialog. */
import { useEffect, type ReactNode } from 'react';
import { closeDialog, useDialogRequest } from '@/components/state/dialogs';
import { RequestedDialog } from './requested-dialog';
import { MemberDrawer } from '@/components/roster/member-drawer';
import { TaskDrawer } from '@/components/task/task-drawer';
import { InReplay } from '@/components/timeline/replay';
import { useTeamScreen } from '@/components/state/team-context';
import { useUrlParams } from '@/components/state/url-state';

export function Overlays(): ReactNode {
  const { members } = useTeamScreen().team;
  const { task: taskId, member: memberId } = useUrlParams('task', 'member');
  const member = members.find(({ id }) => id === memberId);
  const request = useDialogRequest();
  // A dialog must not follow the operator to another Team's page.
  useEffect(() => closeDialog, []);
  return (
    <>
      {taskId ? (
        <InReplay>
          <TaskDrawer taskId={taskId} />
        </InReplay>
      ) : (
        member && <MemberDrawer member={member} />
      )}
      {request && <RequestedDialog request={request} />}
    </>
  );
}
