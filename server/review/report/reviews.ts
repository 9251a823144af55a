/** Verdicts, comments and waivers in a report. */
import type { BlockContent } from 'mdast';
import type { Audit } from '@/lib/audit/model';
import { t } from '@/lib/i18n/translate';
import { describeClosure, describeEnd, describeVerdict } from '@/lib/team/describe-reviews';
import { placeOfComment, type JudgedVerdict } from '@/lib/team/verdicts';
import { code, codeBlock, heading, paragraph, strong, table, type Inline } from './nodes';
import { utc } from './task-section';

export function verdictLabel(verdict: JudgedVerdict): Inline {
  const words = describeVerdict(verdict);
  return verdict.state === 'current' ? strong(words, verdict.decision) : words;
}

const signed = ({ reviewer, importedAt }: { reviewer: string; importedAt?: number }): Inline => [
  reviewer,
  importedAt !== undefined && ` (${t('imported')})`,
];

export function verdictsTable({ verdicts }: Audit): BlockContent[] {
  const rows = verdicts.map((verdict) => {
    const end = describeEnd(verdict);
    return [
      utc(verdict.time),
      t('{task}, revision {revision}', { task: verdict.taskId, revision: verdict.revision }),
      [verdictLabel(verdict), end && `\n${end}`],
      signed(verdict),
      verdict.note,
    ];
  });
  return table(2, t('Verdicts'), [t('Time'), t('Task'), t('Verdict'), t('Reviewer'), t('Note')], rows);
}

export function commentsSection({ verdicts }: Audit): BlockContent[] {
  const blocks = verdicts.flatMap((verdict) =>
    (verdict.comments ?? []).flatMap((comment) => [
      paragraph([
        code(placeOfComment(comment)),
        ` · ${verdict.taskId} · `,
        signed(verdict),
        ' · ',
        verdictLabel(verdict),
      ]),
      ...(comment.quote ? [codeBlock(comment.quote, 'text')] : []),
      paragraph(comment.text),
    ]),
  );
  return blocks.length > 0 ? [heading(2, t('Comments')), ...blocks] : [];
}

export function waiversTable({ waivers }: Audit): BlockContent[] {
  const rows = waivers.map((waiver) => [
    utc(waiver.time),
    waiver.finding,
    signed(waiver),
    waiver.reason,
    waiver.closure
      ? describeClosure(waiver.closure)
      : waiver.state === 'current'
        ? t('In force')
        : t('Its finding has gone or changed'),
  ]);
  return table(2, t('Waivers'), [t('Time'), t('Finding'), t('Reviewer'), t('Reason'), t('Status')], rows);
}
