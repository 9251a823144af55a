/** Exporting the audit, sharing the Team, and the list of checks. */
import { useMutation, useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { ActionDialog } from '@/components/actions/action-dialog';
import { closeDialog } from '@/components/actions/dialogs';
import { explainActionError, useTRPC, useTRPCClient } from '@/components/api/trpc';
import { useSession } from '@/components/api/use-session';
import { useObstacle, useTeamScreen } from '@/components/team/team-context';
import { teamPath } from '@/components/teams/team-path';
import { Button } from '@/components/ui/button';
import { Checkbox, Choice, TextField } from '@/components/ui/fields';
import { Notice } from '@/components/ui/notice';
import { Overlay } from '@/components/ui/overlay';
import { Pending } from '@/components/ui/pending';
import { REPORT_FORMATS, type ReportFormat } from '@/lib/audit/formats';
import { currentLocale } from '@/lib/i18n/locale';
import { t } from '@/lib/i18n/translate';
import { useAudit } from './use-audit';

export function ExportDialog(): ReactNode {
  const { team } = useTeamScreen();
  const api = useTRPCClient();
  const [format, setFormat] = useState<ReportFormat>('html');
  const [diffs, setDiffs] = useState(false);
  const download = useMutation({
    async mutationFn() {
      const { content } = await api.audit.report.query({
        teamId: team.id,
        format,
        diffs,
        locale: currentLocale(),
      });
      save(
        `audit-${team.title.replace(/[^\p{L}\p{N}]+/gu, '-').slice(0, 60)}.${format}`.toLowerCase(),
        content,
      );
    },
    onSuccess: closeDialog,
  });
  const uses = {
    html: ['HTML', t('One file, to send or to print')],
    md: ['Markdown', t('For a pull request')],
    csv: ['CSV', t('For a spreadsheet')],
    json: ['JSON', t('For a script')],
  };
  return (
    <ActionDialog
      title={t('Export the audit')}
      request={download}
      submitLabel={t('Download')}
      onSubmit={() => download.mutate()}
    >
      <div role="radiogroup" aria-label={t('Format')} className="divide-y overflow-hidden rounded-lg border">
        {REPORT_FORMATS.map((name) => (
          <Choice key={name} name="format" checked={format === name} onChange={() => setFormat(name)}>
            <span className="flex-1 font-medium">{uses[name][0]}</span>{' '}
            <span className="text-xs text-muted">{uses[name][1]}</span>
          </Choice>
        ))}
      </div>
      {useSession()?.diffs && (
        <Checkbox
          label={t('Include the diffs')}
          hint={t('They hold your source code. Secrets are masked as far as they are recognised.')}
          checked={diffs}
          onChange={setDiffs}
        />
      )}
    </ActionDialog>
  );
}

function save(fileName: string, content: string): void {
  const href = URL.createObjectURL(new Blob([content], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: fileName }).click();
  URL.revokeObjectURL(href);
}

export function ShareDialog(): ReactNode {
  const { id: teamId, title } = useTeamScreen().team;
  const trpc = useTRPC();
  const { data, isError } = useQuery(trpc.link.get.queryOptions({ teamId }));
  const create = useMutation(trpc.link.create.mutationOptions());
  const revoke = useMutation(trpc.link.revoke.mutationOptions());
  const [copied, setCopied] = useState<string>();
  const link = data?.token && `${location.origin}${teamPath(teamId)}?view=audit&token=${data.token}`;
  const failure = create.error ?? revoke.error;
  return (
    <Overlay kind="dialog" title={t('Link to this Team')} eyebrow={title} onClose={closeDialog} dismissible>
      <div className="space-y-3">
        <p>
          {t(
            'Whoever has the link can read this Team, give verdicts and export its audit. It opens nothing else, and cannot change anything in dsh.',
          )}
        </p>
        {!data && <Pending failed={isError} />}
        {link && (
          <TextField
            label={t('Reviewer link')}
            readOnly
            value={link}
            onChange={() => undefined}
            onFocus={({ target }) => target.select()}
            hint={t('It works wherever this address can be reached. For anyone else, export the audit.')}
          />
        )}
        {failure && (
          <Notice role="alert" tone="bad">
            {explainActionError(failure)}
          </Notice>
        )}
        <div className="flex justify-end gap-2">
          {link && <Button onClick={() => revoke.mutate({ teamId })}>{t('Revoke the link')}</Button>}
          {/* The clipboard exists only on localhost and over HTTPS. */}
          {data && (!link || window.isSecureContext) && (
            <Button
              variant="primary"
              onClick={() =>
                link
                  ? void navigator.clipboard.writeText(link).then(() => setCopied(link))
                  : create.mutate({ teamId })
              }
            >
              <span aria-live="polite">
                {!link ? t('Make a link') : copied === link ? t('Copied') : t('Copy')}
              </span>
            </Button>
          )}
        </div>
      </div>
    </Overlay>
  );
}

export function ChecksDialog(): ReactNode {
  const stored = useAudit().data?.checks;
  const [typed, setTyped] = useState<string>();
  const save = useMutation(useTRPC().audit.setChecks.mutationOptions({ onSuccess: closeDialog }));
  const checks = typed?.split('\n').filter((line) => line.trim() !== '');
  return (
    <ActionDialog
      title={t('What counts as a check')}
      eyebrow={t('For every Team')}
      request={save}
      obstacle={useObstacle('page')}
      submitLabel={t('Save')}
      onSubmit={checks && (() => save.mutate({ checks }))}
    >
      <p>
        {t(
          'The usual test, lint and build commands already count, such as npm test, pytest and cargo check.',
        )}
      </p>
      <TextField
        label={t('Your own checks')}
        rows={4}
        spellCheck={false}
        placeholder="./scripts/verify.sh"
        value={typed ?? stored?.join('\n') ?? ''}
        onChange={setTyped}
        hint={t('One a line. A command counts if it starts with these words.')}
      />
    </ActionDialog>
  );
}
