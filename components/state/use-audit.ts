/** The audit is too large for the stream. It is asked for again when the stream shows that something happened. */
import { keepPreviousData, useQuery, type UseQueryResult } from '@tanstack/react-query';
import { useEffect, useMemo, useRef } from 'react';
import { funnel } from 'remeda';
import { useTRPC, type Outputs } from '@/components/api/trpc';
import { useTeamScreen } from './team-context';

export type Evidence = Outputs['audit']['task'];
type Answer<T> = Pick<UseQueryResult<T>, 'data' | 'isError'>;

/** The journal is not in the stream, and another tab can add to it. */
const REFRESH = { refetchInterval: 3000 };
const MIN_GAP_MS = 500;

export function useAudit(): Answer<Outputs['audit']['get']> {
  const { id: teamId } = useTeamScreen().team;
  return useKeptCurrent(useQuery(useTRPC().audit.get.queryOptions({ teamId }, REFRESH)));
}

export function useEvidence(taskId: string | undefined): Answer<Evidence> {
  const { id: teamId } = useTeamScreen().team;
  return useKeptCurrent(useQuery(useTRPC().audit.task.queryOptions({ teamId, taskId }, REFRESH)));
}

export function useTimeline(enabled = true): Answer<Outputs['audit']['timeline']> {
  const { id: teamId } = useTeamScreen().team;
  const options = { enabled, placeholderData: keepPreviousData };
  return useKeptCurrent(useQuery(useTRPC().audit.timeline.queryOptions({ teamId }, options)), enabled);
}

function useKeptCurrent<T>(
  { data, isError, refetch }: Answer<T> & { refetch: () => Promise<unknown> },
  enabled = true,
): Answer<T> {
  const { team, outage } = useTeamScreen();
  const lastVerdictAt = team.tasks.reduce((latest, { verdict }) => Math.max(latest, verdict?.time ?? 0), 0);
  const stamp = `${team.updatedAt} ${lastVerdictAt} ${outage === undefined}`;
  const seen = useRef(stamp);
  const refresh = useMemo(
    () => funnel(() => void refetch(), { minGapMs: MIN_GAP_MS, triggerAt: 'both' }),
    [refetch],
  );
  useEffect(() => refresh.cancel, [refresh]);
  useEffect(() => {
    if (enabled && seen.current !== stamp) refresh.call();
    seen.current = stamp;
  }, [enabled, stamp, refresh]);
  return { data, isError };
}
