import { useQueryClient } from '@tanstack/react-query';
import { useEffect, useState } from 'react';
import { keepCurrent, type Updates } from '@/components/api/keep-current';
import type { Outage } from '@/components/api/outage';
import { refresherOf } from '@/components/api/stale-queries';
import { useTRPC, useTRPCClient, type Outputs } from '@/components/api/trpc';

export type TeamList = Outputs['teams']['list'];

export function useTeamList(): { list?: TeamList; outage?: Outage } {
  const [api, trpc, client] = [useTRPCClient(), useTRPC(), useQueryClient()];
  const [list, setList] = useState<TeamList>();
  const [outage, setOutage] = useState<Outage>();
  useEffect(() => {
    const unmounted = new AbortController();
    // The list also gets a new version when a step of the set-up guide is done, and when the inbox changes.
    const refreshers = [trpc.setup.get, trpc.attention.inbox].map((query) =>
      refresherOf(client, query.pathFilter()),
    );
    let version: string | undefined;
    function receive(next: TeamList | null): void {
      if (!next) return;
      ({ version } = next);
      setList(next);
      for (const refresh of refreshers) void refresh();
    }
    const updates: Updates = {
      poll: (timeout) => api.teams.poll.query({ version }, { signal: timeout }).then(receive),
      subscribe: (events) => api.teams.watch.subscribe({ version }, { ...events, onData: receive }),
      onOutage: setOutage,
    };
    void keepCurrent(updates, unmounted.signal);
    return () => unmounted.abort();
  }, [api, trpc, client]);
  return { list, outage };
}
