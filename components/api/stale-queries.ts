/** Asks again for what the stream has called stale. Only the views on screen ask at once. */
import type { Query, QueryClient, QueryFilters } from '@tanstack/react-query';
import { coalesce } from '@/lib/coalesce';
import type { StaleTopic } from '@/lib/team/delta';
import type { useTRPC } from './trpc';

const PAUSE_MS = 500;
const RETRY_MS = 2000;

/** For a query that nothing may ever call stale, if it fails while its Team is quiet. */
export const RETRY_ON_ERROR = {
  refetchInterval: ({ state }: { state: Pick<Query['state'], 'status'> }): number | false =>
    state.status === 'error' && RETRY_MS,
};

export function refresherOf(client: QueryClient, filter: QueryFilters): () => Promise<void> {
  return coalesce(async () => {
    // An answer on its way may predate the change. To cancel it would starve a view that is slower than its Team.
    await client.refetchQueries({ ...filter, fetchStatus: 'fetching' }, { cancelRefetch: false });
    await client.invalidateQueries(filter, { cancelRefetch: false });
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
  });
}

export function staleHandler(
  client: QueryClient,
  { attention, audit, member, neighbours, team }: ReturnType<typeof useTRPC>,
): (topic: StaleTopic) => void {
  const each = (...filters: QueryFilters[]): (() => Promise<void>)[] =>
    filters.map((filter) => refresherOf(client, filter));
  const refreshers = {
    audit: each(
      audit.get.pathFilter(),
      audit.task.pathFilter(),
      audit.timeline.pathFilter(),
      audit.changes.pathFilter(),
      audit.teamFiles.pathFilter(),
      audit.filesSince.pathFilter(),
      member.feed.pathFilter(),
    ),
    inbox: each(attention.inbox.pathFilter()),
    messages: each(team.messages.pathFilter()),
    neighbours: each(neighbours.list.pathFilter(), team.foreignClaims.pathFilter()),
  };
  return (topic) => refreshers[topic].forEach((refresh) => void refresh());
}
