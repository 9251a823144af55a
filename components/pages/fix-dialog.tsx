/** The dialog of an item on the Teams page. It follows the item's Team for as long as it is open. */
import { useEffect, useMemo, useRef, type ReactNode } from 'react';
import { useTeam } from '@/components/api/use-team';
import { dialogFor, type Remedy } from '@/components/attention/fixes';
import { closeDialog, isDialogOpen, openDialog, useDialogRequest } from '@/components/state/dialogs';
import { TeamContext } from '@/components/state/team-context';
import { RequestedDialog } from './requested-dialog';

export interface AskedFix {
  teamId: string;
  fix: Remedy;
}

export function FixDialog({ teamId, fix, onClosed }: AskedFix & { onClosed: () => void }): ReactNode {
  const { team, outage } = useTeam(teamId);
  const screen = useMemo(() => team && { team, outage, isLead: true }, [team, outage]);
  const request = useDialogRequest();
  const hasOpened = useRef(false);
  useEffect(() => {
    if (team && !hasOpened.current) openDialog(dialogFor(team, fix));
    hasOpened.current ||= team !== undefined;
    if ((hasOpened.current || outage) && !isDialogOpen()) onClosed();
  });
  // A dialog must not follow the operator to another page.
  useEffect(() => closeDialog, []);
  return (
    <TeamContext value={screen}>{screen && request && <RequestedDialog request={request} />}</TeamContext>
  );
}
