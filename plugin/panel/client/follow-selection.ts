/** dsh keeps a side panel for each session. A board that is open in one Team's is carried to the next Team's. */
import type { Services } from './dsh-web';
import { safely } from './safely';
import { teamOf } from './teams';

export const TAB_KIND = 'team-dashboard';

export interface Following {
  /** Called once a selected session is known to be in a Team. */
  arrive: (sessionId: string) => void;
  stop: () => void;
}

/** In a narrow window the side panel covers the session, which is what the reader has just asked for. */
function isBoardBesideSession(): boolean {
  return [...document.querySelectorAll('[data-team-dashboard-panel]')].some(
    (board) => !board.closest('[inert]') && board.clientWidth > 0 && board.clientWidth < 0.8 * innerWidth,
  );
}

export function followSelection({ sessions, sidebarRight }: Services): Following {
  let selected = sidebarRight.mounted.getSnapshot();
  let isCarried = false;
  const stop = sidebarRight.mounted.subscribe(() =>
    safely(() => {
      // The page still shows the session that is being left. One with no Team has no say.
      if (selected !== undefined && teamOf(sessions, selected)) isCarried ||= isBoardBesideSession();
      selected = sidebarRight.mounted.getSnapshot();
    }),
  );
  function arrive(sessionId: string): void {
    if (!isCarried || sessionId !== selected) return;
    isCarried = false;
    safely(() => sidebarRight.openTab(TAB_KIND));
  }
  return { arrive, stop };
}
