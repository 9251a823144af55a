import { keepPreviousData, useQuery } from '@tanstack/react-query';
import clsx from 'clsx';
import type { ReactNode } from 'react';
import { errorCodeOf, explainActionError, useTRPC } from '@/components/api/trpc';
import { useTeamScreen } from '@/components/state/team-context';
import { WithCode } from '@/components/ui/code';
import { Pending } from '@/components/ui/pending';
import { describeDiff } from '@/lib/audit/describe';
import { numberedLines, type FileDiff } from '@/lib/audit/diff';
import type { Write } from '@/lib/audit/model';
import { t } from '@/lib/i18n/translate';

const LINE_COLOURS: Record<string, string> = { '+': 'bg-good-soft', '-': 'bg-bad-soft' };

export function WriteDiff({ write: { source, path } }: { write: Write }): ReactNode {
  const { id: teamId } = useTeamScreen().team;
  // A logged write never changes.
  const { data, error } = useQuery(
    useTRPC().audit.diff.queryOptions({ teamId, ...source, path }, { staleTime: 'static' }),
  );
  return <DiffView path={path} diff={data} error={error} />;
}

export function ChangeDiff({ id, path }: { id: string; path: string }): ReactNode {
  const { id: teamId } = useTeamScreen().team;
  // A change that grows gets a new id.
  const options = { staleTime: 'static', placeholderData: keepPreviousData } as const;
  const { data, error } = useQuery(useTRPC().audit.changeDiff.queryOptions({ teamId, id }, options));
  return <DiffView path={path} diff={data} error={error} />;
}

function DiffView({ path, diff, error }: { path: string; diff?: FileDiff; error: unknown }): ReactNode {
  const hunks = diff?.hunks.map((lines, place) => numberedLines(lines, diff.starts?.[place])) ?? [];
  const last = hunks.at(-1)?.at(-1);
  const gutter = { minWidth: `${String(Math.max(last?.old ?? 0, last?.new ?? 0)).length + 1}ch` };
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
      {hunks.map((lines, place) => (
        <div key={place} className="font-mono leading-4.5 [tab-size:4]">
          {lines.map(({ mark, text, ...numbers }, index) => (
            <div key={index} className={clsx('flex pr-2', LINE_COLOURS[mark] ?? 'text-muted')}>
              {diff?.starts &&
                [numbers.old, numbers.new].map((number, side) => (
                  <span
                    key={side}
                    style={gutter}
                    className="box-content shrink-0 pl-1 text-right text-muted select-none"
                  >
                    {number}
                  </span>
                ))}
              <span className="w-5 shrink-0 text-center select-none">{mark}</span>
              <span className="min-h-4.5 min-w-0 wrap-anywhere whitespace-pre-wrap">{text}</span>
            </div>
          ))}
        </div>
      ))}
    </figure>
  );
}
