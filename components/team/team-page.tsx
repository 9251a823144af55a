'use client';

import { useMemo, type ReactNode } from 'react';
import { useSession } from '@/components/api/use-session';
import { useTeam } from '@/components/api/use-team';
import { AppBar } from '@/components/shell/app-bar';
import { ConnectionStatus, DshWebLink, OUTAGE_ADVICE } from '@/components/shell/connection';
import { EmptyState } from '@/components/ui/empty-state';
import { TeamContext } from './team-context';
import { TeamLayout } from './team-layout';

export function TeamPage({ teamId }: { teamId: string }): ReactNode {
  const { team, outage } = useTeam(teamId);
  const role = useSession()?.role;
  const screen = useMemo(
    () => team && role && { team, outage, isLead: role === 'lead' },
    [team, outage, role],
  );
  const missing = !team && outage?.cause === 'not-found';
  return (
    <>
      <AppBar title={team?.title ?? 'Team'} attentionCount={team?.attention.length}>
        {!outage && <DshWebLink url={team?.link.webUrl} />}
        {!missing && <ConnectionStatus link={team?.link} outage={outage} />}
      </AppBar>
      {screen ? (
        <TeamContext value={screen}>
          <TeamLayout />
        </TeamContext>
      ) : (
        <main>
          <EmptyState
            title={
              missing ? 'No such Team' : outage ? 'The Team cannot be loaded' : 'Reading the Team’s logs…'
            }
          >
            {outage && OUTAGE_ADVICE[outage.cause]}
          </EmptyState>
        </main>
      )}
    </>
  );
}
