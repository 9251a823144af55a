import { useQuery } from '@tanstack/react-query';
import { useTRPC, type Outputs } from './trpc';

const RETRY_MS = 2000;

export function useSession(): Outputs['session']['get'] | undefined {
  const trpc = useTRPC();
  const options = trpc.session.get.queryOptions(undefined, {
    refetchInterval: ({ state }) => (state.error ? RETRY_MS : false),
  });
  return useQuery(options).data;
}
