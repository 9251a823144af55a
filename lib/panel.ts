/** What the dashboard's pages and its panel in dsh Web say to each other. None of it is a secret. */

export interface Look {
  theme: 'light' | 'dark';
  locale: 'en' | 'zh';
}

/** The frame's name, as JSON. A page can read that before it paints, and it outlasts the frame's navigations. */
export interface FrameSetup extends Look {
  dshOrigin: string;
  teamId: string;
}

export interface SessionAddress {
  sessionId: string;
  /** dsh reaches a teammate only through its parent. */
  parentId?: string;
}

export type ToPanel = { type: 'team-dashboard:ready' } | ({ type: 'team-dashboard:open' } & SessionAddress);
export type ToPage = { type: 'team-dashboard:look' } & Look;

const SESSION_KEY = 'team-dashboard-session';

/** dsh Web has no address for one session, so the panel reads this one. */
export function sessionFragment({ sessionId, parentId }: SessionAddress): string {
  return `#${new URLSearchParams({ [SESSION_KEY]: sessionId, ...(parentId && { parent: parentId }) }).toString()}`;
}

export function sessionInFragment(fragment: string): SessionAddress | undefined {
  const fields = new URLSearchParams(fragment.slice(1));
  const sessionId = fields.get(SESSION_KEY);
  return sessionId ? { sessionId, parentId: fields.get('parent') || undefined } : undefined;
}

/** To a browser these are two sites, and it keeps one's cookies and storage from a page of the other. */
export function onSameSite(url: string, { hostname }: { hostname: string }): string {
  const names = ['localhost', '127.0.0.1'];
  const moved = new URL(url);
  if (names.includes(moved.hostname) && names.includes(hostname)) moved.hostname = hostname;
  return moved.origin;
}
