import { useEffect, type ReactNode } from 'react';
import type { Services, SlotProps } from './dsh-web';
import { TAB_KIND, type Following } from './follow-selection';
import { useLook } from './look';
import { safely } from './safely';
import { useTeamId } from './teams';
import { usePanelState } from './use-panel-state';
import { WORDS } from './words';

interface ButtonProps extends SlotProps {
  dsh: Services;
  following: Following;
}

const ASK_EVERY_MS = 5000;

/** In dsh's own colours, and like its own buttons an icon alone in a narrow header. */
const STYLE = `
[data-team-dashboard] { display: inline-flex; align-items: center; gap: 5px; flex: none; height: 28px; padding: 0 7px;
  border: 0; border-radius: 6px; background: none; font: inherit; font-size: 12px; white-space: nowrap; cursor: pointer;
  color: var(--dsw-alias-label-tertiary, GrayText); }
[data-team-dashboard]:is(:hover, :focus-visible) { color: var(--dsw-alias-label-primary, CanvasText); }
@container (width <= 560px) { [data-team-dashboard] span { display: none; } }`;

export function BoardButton(props: ButtonProps): ReactNode {
  return useTeamId(props.dsh.sessions, props.sessionId) ? <TeamsButton {...props} /> : null;
}

function TeamsButton({ dsh, following, sessionId }: ButtonProps): ReactNode {
  const words = WORDS[useLook().locale];
  const isEnabled = usePanelState(ASK_EVERY_MS)?.enabled;
  useEffect(() => {
    if (isEnabled) following.arrive(sessionId);
  }, [following, isEnabled, sessionId]);
  if (!isEnabled) return null;
  return (
    <>
      <style>{STYLE}</style>
      <button
        type="button"
        data-team-dashboard=""
        aria-label={words.title}
        title={words.open}
        onClick={() => safely(() => dsh.sidebarRight.openTab(TAB_KIND))}
      >
        <svg aria-hidden width="14" height="14" viewBox="0 0 14 14" fill="none" stroke="currentColor">
          <rect x="1" y="1" width="12" height="12" rx="2.5" />
          <path d="M4.25 4v4M7 4v2.25M9.75 4v6" strokeLinecap="round" />
        </svg>
        <span>{words.title}</span>
      </button>
    </>
  );
}
