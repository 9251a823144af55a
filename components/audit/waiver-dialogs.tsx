/** Waiving a finding, and putting an end to a waiver or a verdict. */
import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { ActionDialog } from '@/components/actions/action-dialog';
import { useTRPC, useTRPCClient } from '@/components/api/trpc';
import { type Ending } from '@/components/state/dialogs';
import { useTeamScreen } from '@/components/state/team-context';
import { TextField } from '@/components/ui/fields';
import type { AuditedFinding } from '@/lib/audit/model';
import { say, t } from '@/lib/i18n/translate';
import { MAX_NOTE_LENGTH } from '@/lib/team/verdicts';
import { useNameField } from './name-field';

export function tooLong(text: string): string | undefined {
  const count = text.length - MAX_NOTE_LENGTH;
  return count > 0 ? t('That is {count, number} characters too long.', { count }) : undefined;
}

export function ReasonField({
  value,
  onChange,
}: {
  value: string;
  onChange: (text: string) => void;
}): ReactNode {
  return (
    <TextField
      label={t('Reason')}
      rows={2}
      required
      problem={value.trim() ? tooLong(value) : t('Give a reason. It stays in the reports.')}
      value={value}
      onChange={onChange}
    />
  );
}

export function WaiveDialog({ findings }: { findings: AuditedFinding[] }): ReactNode {
  const { id: teamId } = useTeamScreen().team;
  const { reviewer, field, remember } = useNameField();
  const [reason, setReason] = useState('');
  const waive = useMutation(useTRPC().audit.waive.mutationOptions({ onSuccess: remember }));
  return (
    <ActionDialog
      title={t('Waive this finding')}
      request={waive}
      submitLabel={t('Waive')}
      onSubmit={(requestId) =>
        waive.mutate({ teamId, requestId, findingIds: findings.map(({ id }) => id), reviewer, reason })
      }
    >
      {findings.map((finding) => (
        <blockquote key={finding.id} className="border-l-2 pl-3 wrap-anywhere">
          {say(finding)}
        </blockquote>
      ))}
      <p className="text-muted">
        {t(
          'It stays in the reports, and no longer fails the gate. If the same thing happens again, it comes back.',
        )}
      </p>
      <ReasonField value={reason} onChange={setReason} />
      {field}
    </ActionDialog>
  );
}

export function EndReviewDialog({ how, what, entries }: Ending): ReactNode {
  const { id: teamId } = useTeamScreen().team;
  const { audit } = useTRPCClient();
  const { reviewer, field, remember } = useNameField();
  const [reason, setReason] = useState('');
  const withdraws = how === 'withdraw';
  const end = useMutation({
    async mutationFn(requestId: string) {
      for (const { id } of entries)
        await (withdraws
          ? audit.withdraw.mutate({ teamId, requestId, id, reviewer })
          : audit.dismiss.mutate({ teamId, requestId, id, reason }));
      if (withdraws) remember();
    },
  });
  const name = entries[0]?.reviewer ?? '';
  return (
    <ActionDialog
      title={what === 'verdict' ? t('The verdict of {name}', { name }) : t('The waiver of {name}', { name })}
      request={end}
      submitLabel={withdraws ? t('Withdraw') : t('Dismiss it')}
      onSubmit={(requestId) => end.mutate(requestId)}
    >
      <p>{t('It will no longer count, and it stays in the history and the reports.')}</p>
      {withdraws ? field : <ReasonField value={reason} onChange={setReason} />}
    </ActionDialog>
  );
}
