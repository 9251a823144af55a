import type { ReactNode } from 'react';
import { EndButtons } from '@/components/evidence/end-buttons';
import { VerdictBadge } from '@/components/facts/verdict-badge';
import type { Evidence } from '@/components/state/use-audit';
import { Clock } from '@/components/ui/time';
import { t } from '@/lib/i18n/translate';
import { describeEnd } from '@/lib/team/describe-reviews';
import { asOfTime } from '@/lib/team/verdicts';

/** Each reviewer's latest verdict. */
export function VerdictList({ evidence: { verdicts, findings } }: { evidence: Evidence }): ReactNode {
  const latest = verdicts.filter(({ state }) => state !== 'superseded');
  if (latest.length === 0) return null;
  return (
    <ul aria-label={t('Verdicts')} className="divide-y rounded-lg bg-sunken wrap-anywhere">
      {latest.map((verdict) => {
        const { id, reviewer, revision, time, note, state, importedAt, comments = [] } = verdict;
        const newer = findings.filter(
          (finding) => finding.time > asOfTime(verdict) && !finding.waiver,
        ).length;
        const facts = [
          reviewer,
          importedAt !== undefined && t('imported'),
          t('Revision {revision}', { revision }),
          comments.length > 0 &&
            t('{count, plural, one {# comment} other {# comments}}', { count: comments.length }),
        ];
        return (
          <li key={id} className="space-y-0.5 px-2.5 py-2">
            <p className="flex flex-wrap items-center gap-x-2 text-xs text-muted">
              <VerdictBadge verdict={verdict} />
              <span className="mr-auto">
                {facts.map((fact) => fact && `${fact} · `)}
                <Clock time={time} />
              </span>
              {state === 'current' && <EndButtons what="verdict" entries={[verdict]} />}
            </p>
            {note && <p className="whitespace-pre-wrap">{note}</p>}
            <p className="text-xs text-muted empty:hidden">{describeEnd(verdict)}</p>
            {newer > 0 && state === 'current' && (
              <p className="text-xs text-warn">
                {t('{count, plural, one {# finding is} other {# findings are}} newer than this verdict.', {
                  count: newer,
                })}
              </p>
            )}
          </li>
        );
      })}
    </ul>
  );
}
