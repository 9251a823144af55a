import { useEffect, useState } from 'react';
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
  return state;
}
