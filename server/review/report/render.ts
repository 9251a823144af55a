/** The four exports. The page and the CLI both get theirs here. */
import { describeCounts } from '@/lib/audit/describe';
import type { ReportFormat } from '@/lib/audit/formats';
import type { AuditReport } from '@/lib/audit/model';
import { countBySeverity } from '@/lib/audit/queue';
import { say, t } from '@/lib/i18n/translate';
import type { Warning } from '@/lib/team/model';
import { printableJson } from '@/server/printable';
import { csvOf } from './csv';
import { documentOf } from './document';
import { htmlOf } from './html';
import { markdownOf } from './markdown';
import { heading, list, table } from './nodes';

export function renderReport(format: ReportFormat, teams: AuditReport[], warnings: Warning[]): string {
  if (format === 'json') return `${printableJson({ teams, warnings })}\n`;

  const gaps = new Set(teams.flatMap((team) => team.gaps.map(({ message }) => message)));
  const others = warnings.filter(({ message }) => !gaps.has(message));
  if (format === 'csv') return csvOf(teams, others);

  const overview = teams.map(({ title, findings }) => [title, describeCounts(countBySeverity(findings))]);
  const blocks = [
    // The first Team's report may be clean, and must not pass for the whole.
    ...(teams.length > 1 ? table(1, t('Teams'), [t('Team'), t('Findings')], overview) : []),
    ...(teams.length === 0 ? [heading(1, t('No Teams'))] : teams.flatMap(documentOf)),
    ...(others.length > 0 ? [heading(2, t('Warnings about other logs')), list(others.map(say))] : []),
  ];
  if (format === 'md') return markdownOf(blocks);
  return htmlOf(t('Audit: {title}', { title: teams.map(({ title }) => title).join(', ') }), blocks);
}
