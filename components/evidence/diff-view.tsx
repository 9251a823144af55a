import { useQuery } from '@tanstack/react-query';
import clsx from 'clsx';
import type { ReactNode } from 'react';
import { errorCodeOf, explainActionError, useTRPC } from '@/components/api/trpc';
import { useTeamScreen } from '@/components/state/team-context';
import { WithCode } from '@/components/ui/code';
import { Pending } from '@/components/ui/pending';
import { describeDiff } from '@/lib/audit/describe';
import type { Write } from '@/lib/audit/model';
import { t } from '@/lib/i18n/translate';

const LINE_COLOURS: Record<string, string> = { '+': 'bg-good-soft', '-': 'bg-bad-soft' };

export function DiffView({ write: { source, path } }: { write: Write }): ReactNode {
  const { id: teamId } = useTeamScreen().team;
  // A logged write never changes.
  const { data: diff, error } = useQuery(
    useTRPC().audit.diff.queryOptions({ teamId, ...source, path }, { staleTime: 'static' }),
  );
  return (
    <figure
      aria-label={t('Diff of {path}', { path })}
      className="mt-1.5 divide-y overflow-hidden rounded-md border bg-canvas text-xs"
    >
      {!diff && (
        <div className="px-2">
          {errorCodeOf(error) ? (
            <p className="py-2 text-muted">
              <WithCode text={explainActionError(error)} />
            </p>
          ) : (
            <Pending failed={error !== null} />
          )}
        </div>
      )}
      {diff &&
        describeDiff(diff).map((words) => (
          <p key={words} className="px-2 py-1 text-muted">
            {words}
          </p>
        ))}
      {diff?.hunks.map((lines, place) => (
        <div key={place} className="font-mono leading-4.5 [tab-size:4]">
          {lines.map((line, index) => (
            <div key={index} className={clsx('flex pr-2', LINE_COLOURS[line.charAt(0)] ?? 'text-muted')}>
              <span className="w-5 shrink-0 text-center select-none">{line.charAt(0)}</span>
              <span className="min-h-4.5 min-w-0 wrap-anywhere whitespace-pre-wrap">{line.slice(1)}</span>
            </div>
          ))}
        </div>
      ))}
    </figure>
  );
}
