/** The steps that go with a new owner, which dsh does not take by itself. One task and many have the same. */
import { useState, type ReactNode } from 'react';
import { useDraft } from '@/components/state/dialog-drafts';
import { useTeamScreen } from '@/components/state/team-context';
import { Checkbox, TextField } from '@/components/ui/fields';
import { t } from '@/lib/i18n/translate';
import { MAX_REASON_LENGTH, type ReassignRequest } from '@/lib/team/actions';
import { failureOf, isLooping, isRetrying, nameOf } from '@/lib/team/members';

type Steps = Pick<ReassignRequest, 'notify' | 'notifyLead' | 'interrupt' | 'reason'>;

/** `ownerId` is null to unassign, and undefined while nobody is chosen. */
export function useHandOverSteps(
  holderId: string | undefined,
  ownerId: string | null | undefined,
): { steps: Steps; fields: ReactNode } {
  const { team } = useTeamScreen();
  const holder = team.members.find(({ id }) => id === holderId);
  const [notify, setNotify] = useState(true);
  const [notifyLead, setNotifyLead] = useState(false);
  // One that is going round in circles would go on spending until it reads its message, if it ever does.
  const [interrupt, setInterrupt] = useState(
    holder !== undefined && (isLooping(holder) || isRetrying(holder)),
  );
  const [reason, setReason] = useDraft('');
  const leaverId =
    holder?.assignable && holderId !== ownerId && failureOf(holder) === undefined ? holderId : undefined;
  const toldIds = [ownerId, leaverId].flatMap((id) => id ?? []);

  const fields = (
    <>
      {(ownerId === undefined || toldIds.length > 0) && (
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
      )}
      {leaverId !== undefined && (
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
    </>
  );
  return {
    fields,
    steps: {
      notify,
      notifyLead,
      interrupt: interrupt && leaverId !== undefined,
      reason: reason || undefined,
    },
  };
}
