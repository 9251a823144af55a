import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { useTRPC, useTRPCClient, type Outputs } from '@/components/api/trpc';

export type TeamList = Outputs['teams']['list'];

const REFRESH_MS = 1000;
const FIRST_TEAMS_REFRESH_MS = 100;

/**
 * A request costs the server more than all else that it does while nothing happens, so it is asked to answer once
 * the list has changed. That holds one of the browser's six connections, so only one tab at a time may ask it.
 */
export function useTeamList(): UseQueryResult<TeamList | undefined> {
  const api = useTRPCClient();
  const queryKey = useTRPC().teams.list.queryKey();
  return useQuery({
    queryKey,
    async queryFn({ client, signal }) {
      const { data: known, error, isInvalidated } = client.getQueryState(queryKey) ?? {};
      const poll = (wait: boolean): Promise<TeamList | null> =>
        api.teams.poll.query({ version: known?.version, wait }, { signal });
      // Locks exist only on localhost and over HTTPS.
      const mayWait = known?.scanning === false && !error && !isInvalidated && window.isSecureContext;
      const changed = await (mayWait
        ? navigator.locks.request('team-list', { ifAvailable: true }, (lock) => poll(lock !== null))
        : poll(false));
      return changed ?? known;
    },
    refetchInterval: ({ state: { data, error } }) =>
      !error && data?.scanning && data.teams.length === 0 ? FIRST_TEAMS_REFRESH_MS : REFRESH_MS,
    refetchIntervalInBackground: true,
  });
}
