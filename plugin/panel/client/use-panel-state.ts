import { useEffect, useState } from 'react';
import { PANEL_ROUTE, panelStateSchema, type PanelState } from '@/plugin/panel/state';

const ASK_EVERY_MS = 1500;
const TIMEOUT_MS = 10_000;

/** So that a change of session does not start from nothing. */
let latest: PanelState | undefined;

async function ask(): Promise<PanelState | undefined> {
  try {
    const response = await fetch(PANEL_ROUTE, { signal: AbortSignal.timeout(TIMEOUT_MS) });
    return (latest = panelStateSchema.parse(await response.json()));
  } catch {
    // dsh is restarting or reloading the bridge, and the last answer is the best that there is.
    return undefined;
  }
}

/** Nothing until the bridge has answered, which on a dsh that it does not know is never. */
export function usePanelState(asks: 'once' | 'always'): PanelState | undefined {
  const [state, setState] = useState(latest);
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    let isMounted = true;
    async function refresh(): Promise<void> {
      const answer = document.hidden ? undefined : await ask();
      if (!isMounted) return;
      if (answer) setState(answer);
      if (asks === 'always' || !answer?.enabled) timer = setTimeout(() => void refresh(), ASK_EVERY_MS);
    }
    void refresh();
    return () => {
      isMounted = false;
      clearTimeout(timer);
    };
  }, [asks]);
  return state;
}
