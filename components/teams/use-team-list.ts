import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { useTRPC, useTRPCClient, type Outputs } from '@/components/api/trpc';

export type TeamList = Outputs['teams']['list'];

const REFRESH_MS = 1000;
const FIRST_TEAMS_REFRESH_MS = 100;

/** A stream here would take one of the browser's six connections from the boards. */
export function useTeamList(): UseQueryResult<TeamList | undefined> {
  const api = useTRPCClient();
  const queryKey = useTRPC().teams.list.queryKey();
  return useQuery({
    queryKey,
    async queryFn({ client }) {
      const known = client.getQueryData(queryKey);
      return (await api.teams.poll.query({ version: known?.version })) ?? known;
    },
    refetchInterval: ({ state: { data, error } }) =>
      data?.scanning && data.teams.length === 0 && !error ? FIRST_TEAMS_REFRESH_MS : REFRESH_MS,
    refetchIntervalInBackground: true,
  });
}
