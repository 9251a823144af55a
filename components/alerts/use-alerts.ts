import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { useTRPC, type Outputs } from '@/components/api/trpc';
import { useSession } from '@/components/api/use-session';

type Status = Outputs['alerts']['get'];
export type WebhookStatus = Status['webhooks'][number];

const POLL_MS = 5000;

/** It has no data for a reviewer. With no webhook nothing can fail, so it does not poll. */
export function useAlerts(): Pick<
  UseQueryResult<Status, unknown>,
  'data' | 'error' | 'isFetching' | 'refetch'
> {
  const enabled = useSession()?.role === 'lead';
  const { data, error, isFetching, refetch } = useQuery(
    useTRPC().alerts.get.queryOptions(undefined, {
      enabled,
      refetchInterval: ({ state }) => (state.data?.webhooks.length !== 0 || !!state.data.problem) && POLL_MS,
    }),
  );
  return { data: enabled ? data : undefined, error, isFetching, refetch };
}

export function isFailing(status?: Status): boolean {
  return Boolean(status?.problem ?? status?.webhooks.some(({ failure }) => failure));
}
