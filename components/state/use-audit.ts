/** The audit is too large for the stream, which only says when to ask for it again. */
import { keepPreviousData, useQuery, type UseQueryResult } from '@tanstack/react-query';
import { RETRY_ON_ERROR } from '@/components/api/stale-queries';
import { useTRPC, type Outputs } from '@/components/api/trpc';
import { useTeamScreen } from './team-context';

export type Evidence = Outputs['audit']['task'];
type Answer<T> = Pick<UseQueryResult<T>, 'data' | 'isError'>;

export function useAudit(): Answer<Outputs['audit']['get']> {
  const { id: teamId } = useTeamScreen().team;
  return useQuery(useTRPC().audit.get.queryOptions({ teamId }, RETRY_ON_ERROR));
}

export function useEvidence(taskId: string | undefined): Answer<Evidence> {
  const { id: teamId } = useTeamScreen().team;
  return useQuery(useTRPC().audit.task.queryOptions({ teamId, taskId }, RETRY_ON_ERROR));
}

export function useTimeline(enabled = true): Answer<Outputs['audit']['timeline']> {
  const { id: teamId } = useTeamScreen().team;
  const options = { ...RETRY_ON_ERROR, enabled, placeholderData: keepPreviousData };
  return useQuery(useTRPC().audit.timeline.queryOptions({ teamId }, options));
}
