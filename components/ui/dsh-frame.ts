/** The page's side of dsh Web's side panel. The server lets nothing else frame a page. */
import type { FrameSetup, Look, ToPage, ToPanel } from '@/lib/panel';

const READY: ToPanel = { type: 'team-dashboard:ready' };

/** Runs inline, so that the first paint has dsh's theme, and the panel need not wait for the page's scripts. */
export const GREET_DSH_SCRIPT = `if (parent !== window) try {
  const { theme, dshOrigin } = JSON.parse(name);
  document.documentElement.dataset.theme = theme === 'dark' ? 'dark' : 'light';
  parent.postMessage(${JSON.stringify(READY)}, dshOrigin);
} catch {}`;

/** By hand, because a schema library would be most of what this costs every page. */
function lookIn({ theme, locale }: Partial<Look>): Look {
  return { theme: theme === 'dark' ? 'dark' : 'light', locale: locale === 'zh' ? 'zh' : 'en' };
}

function readSetup(): FrameSetup | undefined {
  if (typeof window === 'undefined' || parent === window) return undefined;
  try {
    const setup = JSON.parse(window.name) as FrameSetup;
    return { ...lookIn(setup), dshOrigin: new URL(setup.dshOrigin).origin, teamId: String(setup.teamId) };
  } catch {
    return undefined;
  }
}

/** Missing in a tab of its own. */
export const dshFrame = readSetup();

export function tellDshWeb(message: ToPanel): void {
  if (dshFrame) parent.postMessage(message, dshFrame.dshOrigin);
}

export function followDshLook(onLocale: (locale: Look['locale']) => void): void {
  if (!dshFrame) return;
  onLocale(dshFrame.locale);
  addEventListener('message', ({ origin, source, data }: MessageEvent<Partial<ToPage> | null>) => {
    if (origin !== dshFrame.dshOrigin || source !== parent || data?.type !== 'team-dashboard:look') return;
    const { theme, locale } = lookIn(data);
    document.documentElement.dataset.theme = theme;
    onLocale(locale);
  });
  // The look may have changed while this script was on its way.
  tellDshWeb(READY);
}
