/** Opens the exact session that a link from the dashboard names. */
import { sessionInFragment, type SessionAddress } from '@/lib/panel';
import type { Services } from './dsh-web';
import { report, safely } from './safely';

export async function openSession(
  { sessions, uiWorkspace }: Services,
  { sessionId, parentId }: SessionAddress,
): Promise<void> {
  if (parentId === undefined) return uiWorkspace.openSession(sessionId);
  // The parent's catalog says which kind of subagent it is.
  await sessions.refreshProjections(parentId);
  const asTeammate = { parentSessionId: parentId, childSessionId: sessionId, mode: 'continuable' };
  uiWorkspace.openSession(sessions.subagentAddress(sessionId) ?? asTeammate);
}

/** Returns the function that stops. */
export function followSessionLinks(dsh: Services): () => void {
  const follow = (): void =>
    void safely(() => {
      const address = sessionInFragment(location.hash);
      // dsh knows no session until it has its list.
      if (!address || dsh.sessions.list.getSnapshot().phase !== 'ready') return;
      // A reload must not lead back here.
      history.replaceState(history.state, '', location.pathname + location.search);
      // By then dsh has restored the session that was last viewed.
      setTimeout(() => void openSession(dsh, address).catch(report));
    });
  const unsubscribe = dsh.sessions.list.subscribe(follow);
  addEventListener('hashchange', follow);
  follow();
  return () => {
    removeEventListener('hashchange', follow);
    unsubscribe();
  };
}
