'use client';

import type { ReactNode } from 'react';
import { sumBy } from 'remeda';
import { AppBar } from '@/components/shell/app-bar';
import { adviceOn, ConnectionStatus, OutageNotice } from '@/components/shell/connection';
import { useLocale } from '@/components/ui/language';
import { EmptyState } from '@/components/ui/empty-state';
import { Warnings } from '@/components/ui/warnings';
import { t } from '@/lib/i18n/translate';
import type { Contact } from '@/lib/team/model';
import { NoTeams } from '@/components/teams/no-teams';
import { OpenFiles } from '@/components/teams/open-files';
import { TeamGroups } from '@/components/teams/team-groups';
import { useTeamList, type TeamList } from '@/components/teams/use-team-list';

export function TeamsPage(): ReactNode {
  const locale = useLocale();
  const { list, outage } = useTeamList();

  return (
    <>
      <AppBar attentionCount={sumBy(list?.teams ?? [], ({ attentionCount }) => attentionCount)}>
        <ConnectionStatus contact={list && contactOf(list)} outage={outage} />
      </AppBar>
      <main key={locale} className="mx-auto max-w-4xl space-y-4 p-4">
        {!list && (
          <EmptyState title={outage ? t('The Teams cannot be listed') : t('Loading…')}>
            {outage && adviceOn(outage)}
          </EmptyState>
        )}
        {list && (
          <>
            {outage && <OutageNotice outage={outage} />}
            <Warnings warnings={list.warnings} />
            {list.teams.length > 0 && <TeamGroups teams={list.teams} stale={outage !== undefined} />}
            {!list.scanning && <NoTeams list={list} />}
            {list.scanning && (
              <p
                role="status"
                className="sticky bottom-4 mx-auto w-fit rounded-full border bg-surface px-4 py-1.5 text-muted tabular-nums shadow-sm"
              >
                {list.progress.found === 0
                  ? t('Looking for logs…')
                  : t('Reading the logs, newest first: {read} of {found}', {
                      read: list.progress.read,
                      found: list.progress.found,
                    })}
              </p>
            )}
            <OpenFiles />
          </>
        )}
      </main>
    </>
  );
}

/** A link to one Team is not told of the sources. */
function contactOf({ sources }: TeamList): Contact | undefined {
  if (sources.length === 0) return undefined;
  if (sources.some(({ connected }) => connected)) return { state: 'live' };
  return { state: sources.some(({ isHome }) => isHome) ? 'no-bridge' : 'copy' };
}
