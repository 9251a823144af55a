import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { ActionDialog } from '@/components/actions/action-dialog';
import { useTRPCClient } from '@/components/api/trpc';
import { useSession } from '@/components/api/use-session';
import { useTeamScreen } from '@/components/state/team-context';
import { Checkbox, Choice } from '@/components/ui/fields';
import { REPORT_FORMATS, type ReportFormat } from '@/lib/audit/formats';
import { BUNDLE_EXTENSION } from '@/lib/bundle';
import { currentLocale } from '@/lib/i18n/locale';
import { t } from '@/lib/i18n/translate';

export function ExportDialog(): ReactNode {
  const { team } = useTeamScreen();
  const api = useTRPCClient();
  const [format, setFormat] = useState<ReportFormat | 'bundle'>('html');
  const [diffs, setDiffs] = useState(false);
  const download = useMutation({
    async mutationFn() {
      const name = team.title
        .replace(/[^\p{L}\p{N}]+/gu, '-')
        .slice(0, 60)
        .toLowerCase();
      const teamId = team.id;
      if (format === 'bundle') {
        const bytes = atob((await api.audit.bundle.query({ teamId })).base64);
        return save(
          `${name}.${BUNDLE_EXTENSION}`,
          new Uint8Array(bytes.length).map((_, at) => bytes.charCodeAt(at)),
        );
      }
      const { content } = await api.audit.report.query({ teamId, format, diffs, locale: currentLocale() });
      save(`audit-${name}.${format}`, content);
    },
  });
  const uses = {
    html: ['HTML', t('One file, to send or to print')],
    md: ['Markdown', t('For a pull request')],
    csv: ['CSV', t('For a spreadsheet')],
    json: ['JSON', t('For a script')],
    bundle: [t('Review bundle'), t('To review elsewhere, or to send back')],
  };
  const hasDiffs = useSession()?.diffs;
  return (
    <ActionDialog
      title={t('Export the audit')}
      request={download}
      submitLabel={t('Download')}
      onSubmit={() => download.mutate()}
    >
      <div role="radiogroup" aria-label={t('Format')} className="divide-y overflow-hidden rounded-lg border">
        {[...REPORT_FORMATS, ...(hasDiffs ? (['bundle'] as const) : [])].map((name) => (
          <Choice key={name} name="format" checked={format === name} onChange={() => setFormat(name)}>
            <span className="flex-1 font-medium">{uses[name][0]}</span>{' '}
            <span className="text-xs text-muted">{uses[name][1]}</span>
          </Choice>
        ))}
      </div>
      {format === 'bundle' && (
        <p className="text-xs text-muted">
          {t(
            'It holds the verdicts, and the source code of each file that changed, with secrets masked as far as they are recognised. Drop it on the Teams page of another dashboard.',
          )}
        </p>
      )}
      {hasDiffs && format !== 'bundle' && (
        <Checkbox
          label={t('Include the diffs')}
          hint={t(
            'They hold your source code, and come with the output of failed checks. Secrets are masked as far as they are recognised.',
          )}
          checked={diffs}
          onChange={setDiffs}
        />
      )}
    </ActionDialog>
  );
}

function save(fileName: string, content: BlobPart): void {
  const href = URL.createObjectURL(new Blob([content], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: fileName }).click();
  URL.revokeObjectURL(href);
}
