/** Which Team a session is in, from what dsh Web itself knows, so that this needs no dashboard. */
import { useCallback, useEffect, useSyncExternalStore } from 'react';
import type { Services } from './dsh-web';
import { report, safely } from './safely';

type Sessions = Services['sessions'];

function rootOf(sessions: Sessions, sessionId: string): string {
  const { byId } = sessions.list.getSnapshot();
  const seen = new Set<string>();
  for (let id = sessionId; ;) {
    seen.add(id);
    // A fork has a parent too, and leads a Team of its own.
    const listed = byId[id]?.origin === 'subagent' ? byId[id]?.parentId : undefined;
    const parentId = listed ?? sessions.subagentAddress(id)?.parentSessionId;
    if (parentId === undefined || seen.has(parentId)) return id;
    id = parentId;
  }
}

export function teamOf(sessions: Sessions, sessionId: string): string | undefined {
  const rootId = rootOf(sessions, sessionId);
  const { agentTeam, subagentCatalog } =
    sessions.list.getSnapshot().projectionsBySession[rootId]?.values ?? {};
  // A flat roster counts the Lead. Where the subagents are the roster, there is a Team mode instead.
  const hasTeammate =
    (agentTeam?.members?.length ?? 0) > 1 || (agentTeam?.enabled && subagentCatalog?.length);
  return agentTeam?.tasks?.length || hasTeammate ? rootId : undefined;
}

export function useTeamId(sessions: Sessions, sessionId: string): string | undefined {
  const subscribe = useCallback((listener: () => void) => sessions.list.subscribe(listener), [sessions]);
  const rootId = useSyncExternalStore(subscribe, () => rootOf(sessions, sessionId));
  useEffect(() => {
    // A teammate that a link has opened comes without its Lead's state.
    if (rootId !== sessionId) safely(() => void sessions.refreshProjections(rootId).catch(report));
  }, [sessions, sessionId, rootId]);
  return useSyncExternalStore(subscribe, () => teamOf(sessions, sessionId));
}
