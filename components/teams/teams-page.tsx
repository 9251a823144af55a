'use client';

import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { sumBy } from 'remeda';
import { outageOf } from '@/components/api/outage';
import { useTRPC, type Outputs } from '@/components/api/trpc';
import { AppBar } from '@/components/shell/app-bar';
import { ConnectionStatus, OUTAGE_ADVICE, OutageNotice } from '@/components/shell/connection';
import { EmptyState } from '@/components/ui/empty-state';
import { Warnings } from '@/components/ui/warnings';
import type { LinkState } from '@/lib/team/model';
import { NoTeams } from './no-teams';
import { OpenFiles } from './open-files';
import { TeamGroups } from './team-groups';

type TeamList = Outputs['teams']['list'];

const REFRESH_MS = 1000;

export function TeamsPage(): ReactNode {
  const trpc = useTRPC();
  // A stream here would take one of the browser's six connections from the boards.
  const {
    data: list,
    error,
    dataUpdatedAt,
  } = useQuery(
    trpc.teams.list.queryOptions(undefined, {
      refetchInterval: REFRESH_MS,
      refetchIntervalInBackground: true,
    }),
  );
  const outage = error ? outageOf(error, dataUpdatedAt) : undefined;

  return (
    <>
      <AppBar attentionCount={sumBy(list?.teams ?? [], ({ attentionCount }) => attentionCount)}>
        <ConnectionStatus link={list && { state: linkStateOf(list) }} outage={outage} />
      </AppBar>
      <main className="mx-auto max-w-4xl space-y-4 p-4">
        {!list && (
          <EmptyState title={outage ? 'The Teams cannot be listed' : 'Loading…'}>
            {outage && OUTAGE_ADVICE[outage.cause]}
          </EmptyState>
        )}
        {list && (
          <>
            {outage && <OutageNotice outage={outage} />}
            <Warnings warnings={list.warnings} />
            {list.teams.length > 0 ? (
              <TeamGroups teams={list.teams} stale={outage !== undefined} />
            ) : (
              !list.scanning && <NoTeams list={list} />
            )}
            {list.scanning && (
              <p role="status" className="py-4 text-center text-muted">
                Reading the logs… {list.sessionCount} sessions so far.
              </p>
            )}
            <OpenFiles />
          </>
        )}
      </main>
    </>
  );
}

function linkStateOf({ sources }: TeamList): LinkState {
  if (sources.some(({ connected }) => connected)) return 'live';
  return sources.some(({ isHome }) => isHome) ? 'no-bridge' : 'copy';
}
