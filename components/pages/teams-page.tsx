'use client';

import { useState, type ReactNode } from 'react';
import { AlertsNotice } from '@/components/alerts/alerts-entry';
import { Inbox } from '@/components/attention/inbox';
import { useInbox } from '@/components/attention/use-inbox';
import { lazily } from '@/components/ui/lazily';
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
import type { AskedFix } from './fix-dialog';

const FixDialog = lazily(async () => (await import('./fix-dialog')).FixDialog);

export function TeamsPage(): ReactNode {
  const locale = useLocale();
  const { list, outage } = useTeamList();
  const items = useInbox();
  const [asked, setAsked] = useState<AskedFix>();

  return (
    <>
      <AppBar attentionCount={items.length}>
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
            <AlertsNotice />
            <Warnings warnings={list.warnings} />
            <Inbox items={items} outage={outage} onFix={(teamId, fix) => setAsked({ teamId, fix })} />
            {asked && (
              <FixDialog key={JSON.stringify(asked)} {...asked} onClosed={() => setAsked(undefined)} />
            )}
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
