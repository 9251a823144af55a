import { useMemo, type ReactNode } from 'react';
import { useTimeline } from '@/components/state/use-audit';
import { TeamContext, useTeamScreen } from '@/components/state/team-context';
import { useUrlParams } from '@/components/state/url-state';
import { teamAt } from '@/lib/audit/replay';

/** The time that the Timeline is replaying, if it is on screen and in the past. */
export function useReplayTime(): number | undefined {
  const { view, at } = useUrlParams('view', 'at');
  return view === 'timeline' && at !== null ? at : undefined;
}

/** During a replay, its children see the Team as it was, and nobody is its Lead. */
export function InReplay({ children }: { children: ReactNode }): ReactNode {
  const screen = useTeamScreen();
  const time = useReplayTime();
  const revisions = useTimeline(time !== undefined).data?.revisions;
  const shown = useMemo(() => {
    if (time === undefined) return screen;
    const team = teamAt(screen.team, revisions ?? [], time);
    return { ...screen, team, isLead: false, replayedAt: time };
  }, [screen, revisions, time]);
  return <TeamContext value={shown}>{children}</TeamContext>;
}
