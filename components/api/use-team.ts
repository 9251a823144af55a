import { useEffect, useMemo, useState } from 'react';
import { useTick } from '@/components/ui/time';
import { deriveAttention } from '@/lib/team/derive';
import { followTeam, type TeamState } from './follow-team';
import { useTRPCClient } from './trpc';

export function useTeam(teamId: string): TeamState {
  const api = useTRPCClient();
  const [{ team, outage, derivedAt }, setState] = useState<TeamState & { derivedAt: number }>({
    derivedAt: 0,
  });
  useEffect(() => {
    const unmounted = new AbortController();
    const onState = (next: TeamState): void => {
      const now = Date.now();
      setState((last) => ({ ...next, derivedAt: next.team === last.team ? last.derivedAt : now }));
    };
    void followTeam(api, teamId, onState, unmounted.signal);
    return () => unmounted.abort();
  }, [api, teamId]);
  // Attention moves with the clock, but only while we would have heard of anything that happened.
  const tick = useTick();
  return useMemo(
    () => ({
      outage,
      team: team && tick > derivedAt && !outage ? deriveAttention(team) : team,
    }),
    [team, outage, derivedAt, tick],
  );
}
