import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { useRef } from 'react';
import { useTRPC, useTRPCClient, type Outputs } from '@/components/api/trpc';

export type TeamList = Outputs['teams']['list'];

const REFRESH_MS = 1000;
/** Each request costs the server more than all else that it does while nothing happens. */
const QUIET_REFRESH_MS = 3000;
const QUIET_AFTER_MS = 5000;
const FIRST_TEAMS_REFRESH_MS = 100;

/** A stream here would take one of the browser's six connections from the boards. */
export function useTeamList(): UseQueryResult<TeamList | undefined> {
  const api = useTRPCClient();
  const queryKey = useTRPC().teams.list.queryKey();
  const changedAt = useRef(0);
  return useQuery({
    queryKey,
    async queryFn({ client }) {
      const known = client.getQueryData(queryKey);
      const changed = await api.teams.poll.query({ version: known?.version });
      if (changed) changedAt.current = Date.now();
      return changed ?? known;
    },
    refetchInterval: ({ state: { data, error, dataUpdatedAt } }) => {
      if (error) return REFRESH_MS;
      if (data?.scanning && data.teams.length === 0) return FIRST_TEAMS_REFRESH_MS;
      return dataUpdatedAt - changedAt.current > QUIET_AFTER_MS ? QUIET_REFRESH_MS : REFRESH_MS;
    },
    refetchIntervalInBackground: true,
  });
}
