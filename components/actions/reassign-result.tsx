import type { ReactNode } from 'react';
import type { Outputs } from '@/components/api/trpc';
import { useTeamScreen } from '@/components/state/team-context';
import { t } from '@/lib/i18n/translate';
import { nameOf } from '@/lib/team/members';
import { HandOverReceipts } from './receipts';

export function ReassignResult({
  result: { ownerId, followUps },
}: {
  result: Outputs['task']['reassign'];
}): ReactNode {
  const { members } = useTeamScreen().team;
  const made =
    ownerId === undefined ? t('Unassigned.') : t('Assigned to {name}.', { name: nameOf(members, ownerId) });
  return <HandOverReceipts lines={[['done', made]]} ownerId={ownerId} followUps={followUps} />;
}
