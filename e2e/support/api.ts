/** The dashboard's API, as a script uses it. */
import { createTRPCClient, httpLink, httpSubscriptionLink, splitLink, type TRPCClient } from '@trpc/client';
import { EventSource, type FetchLike } from 'eventsource';
import type { Role } from '@/lib/roles';
import { applyDelta } from '@/lib/team/delta';
import type { Team } from '@/lib/team/model';
import type { AppRouter } from '@/server/routers/app';
import type { NumberedUpdate } from '@/server/teams/team-feed';
import type { Dashboard } from '@/rig/dashboard';

export type Api = TRPCClient<AppRouter>;

export function apiOf({ origin, tokens }: Dashboard, role: Role = 'lead'): Api {
  const url = `${origin}/api/trpc`;
  const headers = { authorization: `Bearer ${tokens[role]}` };
  const withToken: FetchLike = (input, init) =>
    fetch(input, { ...init, headers: { ...init?.headers, ...headers } });
  const link = splitLink({
    condition: ({ type }) => type === 'subscription',
    true: httpSubscriptionLink({ url, EventSource, eventSourceOptions: { fetch: withToken } }),
    false: httpLink({ url, headers }),
  });
  return createTRPCClient<AppRouter>({ links: [link] });
}

export interface Watch {
  updates: NumberedUpdate[];
  /** The snapshot with every delta applied. */
  team?: Team;
  stop: () => void;
}

/** Subscribes to a Team. Given an earlier watch, it resumes where that one stopped. */
export function watchTeam(api: Api, teamId: string, earlier?: Watch): Watch {
  const watch: Watch = { updates: [], team: earlier?.team, stop: () => subscription.unsubscribe() };
  const subscription = api.team.watch.subscribe(
    { teamId, lastEventId: earlier?.updates.at(-1)?.id },
    {
      onData({ id, data }) {
        watch.updates.push({ id, data });
        watch.team = data.type === 'snapshot' ? data.team : watch.team && applyDelta(watch.team, data);
      },
    },
  );
  return watch;
}

export async function teamOf(api: Api, teamId: string): Promise<Team | undefined> {
  const [update] = await api.team.poll.query({ teamId });
  return update?.data.type === 'snapshot' ? update.data.team : undefined;
}
