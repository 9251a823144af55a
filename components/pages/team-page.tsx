'use client';

import { useEffect, useMemo, type ReactNode } from 'react';
import { useSession } from '@/components/api/use-session';
import { useTeam } from '@/components/api/use-team';
import { useInbox } from '@/components/attention/use-inbox';
import { AppBar } from '@/components/shell/app-bar';
import { adviceOn, ConnectionStatus } from '@/components/shell/connection';
import { DshWebLink } from '@/components/shell/dsh-web-link';
import { useLocale } from '@/components/ui/language';
import { EmptyState } from '@/components/ui/empty-state';
import { t } from '@/lib/i18n/translate';
import { describeTitle } from '@/lib/team/describe';
import { preloadAsked } from './lazy-parts';
import { TeamContext } from '@/components/state/team-context';
import { TeamLayout } from './team-layout';

export function TeamPage({ teamId }: { teamId: string }): ReactNode {
  const locale = useLocale();
  const { team, outage } = useTeam(teamId);
  const items = useInbox(team);
  useEffect(preloadAsked, []);
  const role = useSession()?.role;
  const screen = useMemo(
    () => team && role && { team, outage, isLead: role === 'lead' },
    [team, outage, role],
  );
  const missing = !team && outage?.cause === 'not-found';
  return (
    <>
      <AppBar
        title={team ? describeTitle(team.title) : t('Team')}
        attentionCount={items.length}
        isOffline={outage?.cause === 'unreachable'}
      >
        {!outage && <DshWebLink url={team?.link.webUrl} sessionId={teamId} />}
        {!missing && <ConnectionStatus contact={team?.link} outage={outage} />}
      </AppBar>
      {screen ? (
        <TeamContext value={screen}>
          <TeamLayout key={locale} />
        </TeamContext>
      ) : (
        <main>
          <EmptyState
            title={
              missing
                ? t('No such Team')
                : outage
                  ? t('The Team cannot be loaded')
                  : t('Reading the Team’s logs…')
            }
          >
            {outage && adviceOn(outage)}
          </EmptyState>
        </main>
      )}
    </>
  );
}
