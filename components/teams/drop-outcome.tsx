/** What came of a drop. Nothing else on the page repeats it. */
import Link from 'next/link';
import type { ReactNode } from 'react';
import { teamPath } from '@/components/state/team-path';
import { Notice } from '@/components/ui/notice';
import { rich } from '@/components/ui/rich';
import { Warnings } from '@/components/ui/warnings';
import type { DropResult } from '@/lib/drop';
import { t } from '@/lib/i18n/translate';
import { describeTitle } from '@/lib/team/describe';
import { describeImport } from '@/lib/team/describe-reviews';

const IGNORED = {
  served:
    'The dashboard already reads <link>{title}</link> from a path of its own, so the dropped copy was ignored.',
  'no-newer':
    '<link>{title}</link> is already open from a copy that has got as far or further, so this one was ignored.',
} as const;
const LISTED_IGNORED = 3;

const linkTo = (teamId: string, query = '') =>
  function link(words: ReactNode): ReactNode {
    return (
      <Link href={teamPath(teamId) + query} className="text-accent underline">
        {words}
      </Link>
    );
  };

export function DropOutcome({ result }: { result: DropResult }): ReactNode {
  const { sessionCount, teamIds, imported, warnings } = result;
  const openedIds = teamIds.filter((id) => !result.ignored.some(({ teamId }) => teamId === id));
  const ignored = result.ignored.filter(({ teamId }) => !imported.some((one) => one.teamId === teamId));
  const [firstId] = openedIds;
  return (
    <>
      <Warnings warnings={warnings} />
      {firstId !== undefined && (
        <Notice tone="good">
          {openedIds.length > 1
            ? t('Opened {count} Teams. They are in the list above.', { count: openedIds.length })
            : rich('Opened one Team. <link>Go to it</link>', { link: linkTo(firstId) })}
        </Notice>
      )}
      {imported.map((one, at) => (
        <Notice
          key={at}
          tone={!one.counts ? 'warn' : Object.values(one.counts).some(Boolean) ? 'good' : 'info'}
        >
          {linkTo(one.teamId, '?view=audit')(describeTitle(one.title))}: {describeImport(one)}
        </Notice>
      ))}
      {ignored.length > LISTED_IGNORED ? (
        <Notice>
          {t('{count} of the dropped Teams were ignored, because they are already open.', {
            count: ignored.length,
          })}
        </Notice>
      ) : (
        ignored.map(({ teamId, title, reason }) => (
          <Notice key={teamId}>
            {rich(IGNORED[reason], { title: describeTitle(title), link: linkTo(teamId) })}
          </Notice>
        ))
      )}
      {teamIds.length + warnings.length === 0 &&
        (sessionCount > 0 ? (
          <Notice>{t('Those logs were read, but none of them is the log of a Team’s Lead.')}</Notice>
        ) : (
          <Notice tone="warn">{t('That holds no dsh session log or exported ZIP.')}</Notice>
        ))}
    </>
  );
}
