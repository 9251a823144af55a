import { useQuery } from '@tanstack/react-query';
import { RETRY_ON_ERROR } from './stale-queries';
import { useTRPC, type Outputs } from './trpc';

export function useSession(): Outputs['session']['get'] | undefined {
  return useQuery(useTRPC().session.get.queryOptions(undefined, RETRY_ON_ERROR)).data;
}
