import type { ReactNode } from 'react';
import { onSameSite } from '@/lib/panel';
import type { Dashboard } from '@/plugin/panel/state';
import { Advice } from './advice';
import { BoardFrame } from './board-frame';
import type { Services, SlotProps } from './dsh-web';
import { useLook } from './look';
import { useTeamId } from './teams';
import { usePanelState } from './use-panel-state';
import { WORDS } from './words';

type TabProps = SlotProps & { dsh: Services };

const ASK_EVERY_MS = 1500;
const COMMAND = 'dsh-team-dashboard';

export function BoardTitle(): ReactNode {
  return WORDS[useLook().locale].tab;
}

export function BoardTab(props: TabProps): ReactNode {
  return (
    <div data-team-dashboard-panel="" style={{ position: 'relative', flex: 1, height: '100%', minHeight: 0 }}>
      <BoardOrAdvice {...props} />
    </div>
  );
}

function BoardOrAdvice({ dsh, sessionId }: TabProps): ReactNode {
  const words = WORDS[useLook().locale];
  const teamId = useTeamId(dsh.sessions, sessionId);
  const state = usePanelState(ASK_EVERY_MS);
  if (!state) return <Advice text={words.loading} />;
  if (!state.enabled) return <Advice title={words.off} text={words.offAdvice} code={`${COMMAND} connect`} />;
  if (!teamId) return <Advice title={words.noTeam} text={words.noTeamAdvice} />;
  if (!state.dashboard)
    return <Advice title={words.notRunning} text={words.notRunningAdvice} code={COMMAND} />;
  const origin = originOf(state.dashboard);
  return <BoardFrame key={`${origin} ${state.dashboard.startedAt} ${teamId}`} {...{ dsh, origin, teamId }} />;
}

/** On dsh Web's own host name where that can be, because a frame from another site gets storage of its own. */
function originOf({ host, port }: Dashboard): string {
  const isEverywhere = host === '0.0.0.0' || host === '::';
  const name = isEverywhere ? location.hostname : host.includes(':') ? `[${host}]` : host;
  return onSameSite(`http://${name}:${port}`, location);
}
