import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { ActionDialog } from '@/components/actions/action-dialog';
import { closeDialog } from '@/components/state/dialogs';
import { useTRPCClient } from '@/components/api/trpc';
import { useSession } from '@/components/api/use-session';
import { useTeamScreen } from '@/components/state/team-context';
import { Checkbox, Choice } from '@/components/ui/fields';
import { REPORT_FORMATS, type ReportFormat } from '@/lib/audit/formats';
import { currentLocale } from '@/lib/i18n/locale';
import { t } from '@/lib/i18n/translate';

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
