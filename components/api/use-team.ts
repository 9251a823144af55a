import { useEffect, useMemo, useState } from 'react';
import { useTick } from '@/components/ui/time';
import { deriveTeam } from '@/lib/team/derive';
import { followTeam, type TeamState } from './follow-team';
import { useTRPCClient } from './trpc';

export function useTeam(teamId: string): TeamState {
  const api = useTRPCClient();
  const [state, setState] = useState<TeamState>({});
  useEffect(() => {
    const unmounted = new AbortController();
    void followTeam(api, teamId, setState, unmounted.signal);
    return () => unmounted.abort();
  }, [api, teamId]);
  // Attention moves with the clock, but only while we would have heard of anything that happened.
  const tick = useTick();
  const { team, outage } = state;
  return useMemo(
    () => ({ outage, team: team && tick && !outage ? deriveTeam(team) : team }),
    [team, outage, tick],
  );
}
