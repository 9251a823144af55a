/** An audit as one table for a spreadsheet. */
import { stringify } from 'csv-stringify/sync';
import type { AuditReport } from '@/lib/audit/model';
import { say } from '@/lib/i18n/translate';
import type { Warning } from '@/lib/team/model';
import { printable } from '@/server/printable';
import { COLUMNS, rowsOf, type Row } from './csv-rows';

export function csvOf(reports: AuditReport[], warnings: Warning[]): string {
  const rows: Row[] = [
    ...reports.flatMap((report) => rowsOf(report).map((row) => ({ team: report.id, ...row }))),
    ...warnings.map((warning) => ({
      record: 'warning',
      kind: warning.code,
      path: warning.path,
      text: say(warning),
    })),
  ];
  const cell = (text: string): string => text.split(/\r?\n/).map(printable).join('\n');
  return stringify(rows, {
    columns: COLUMNS,
    header: true,
    // Without it, Excel does not read the file as UTF-8.
    bom: true,
    escape_formulas: true,
    record_delimiter: 'windows',
    quoted_match: /[\n;]/,
    // A spreadsheet skips the spaces before a formula, which `escape_formulas` does not.
    cast: { string: (text) => cell(text).replace(/^(?=[ \n]\s*[=+\-@＝＋－＠])/, "'") },
  });
}
