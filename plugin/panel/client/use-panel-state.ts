import { useEffect, useState } from 'react';
import { PANEL_ROUTE, panelStateSchema, type PanelState } from '@/plugin/panel/state';

const TIMEOUT_MS = 10_000;

/** So that a change of session does not start from nothing. */
let latest: PanelState | undefined;

async function ask(): Promise<PanelState | undefined> {
  try {
    const response = await fetch(PANEL_ROUTE, { signal: AbortSignal.timeout(TIMEOUT_MS) });
    // The bridge has been taken out, and dsh serves this script until it restarts.
    if (response.status === 404) return (latest = { enabled: false });
    return (latest = panelStateSchema.parse(await response.json()));
  } catch {
    // dsh is restarting, and the last answer is the best that there is.
    return undefined;
  }
}

/** Nothing until dsh has answered. A hidden tab does not ask again. */
export function usePanelState(pauseMs: number): PanelState | undefined {
  const [state, setState] = useState(latest);
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    let isMounted = true;
    async function refresh(): Promise<void> {
      const answer = document.hidden && latest ? undefined : await ask();
      if (!isMounted) return;
      if (answer) setState(answer);
      timer = setTimeout(() => void refresh(), pauseMs);
    }
    void refresh();
    return () => {
      isMounted = false;
      clearTimeout(timer);
    };
  }, [pauseMs]);
  return state;
}
