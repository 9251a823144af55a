/** The links that this browser has opened. They are in web storage, which no other port can read. */
import { sortBy } from 'remeda';
import { OPENER_PARAM, ROLE_HEADER, TOKENS_HEADER } from '@/lib/credentials';
import type { Role } from '@/lib/roles';

export interface HeldLink {
  token: string;
  openedAt: number;
  /** For a link to one Team, its page. Until the server has known the token, this is where the link led. */
  teamPath?: string;
}

/** Each link has a key of its own, so that tabs which open links at once do not overwrite each other. */
const LINK = 'link:';
const ROLE = 'role';
/** These two are the tab's own, and last until the server has answered for them. */
const OPENED_TOKEN = 'opened-token';
const OPENER_CODE = 'opener-code';

/**
 * Moves a link's secret out of the address. It runs inline, before Next's router copies the address into the
 * history. Any site can send the browser here, so what would not fit in a header is kept as a token that fails.
 */
export const TAKE_LINK_SCRIPT = `{
  const url = new URL(location.href);
  const [token, code] = ['token', '${OPENER_PARAM}'].map((name) => {
    const secret = url.searchParams.get(name);
    if (secret === null) return null;
    url.searchParams.delete(name);
    history.replaceState(null, '', url);
    return /^[\\w-]{1,128}$/.test(secret) ? secret : 'malformed';
  });
  try {
    if (code) sessionStorage.setItem('${OPENER_CODE}', code);
    if (token) {
      const teamPath = url.pathname.startsWith('/teams/') ? url.pathname : undefined;
      const known = JSON.parse(localStorage.getItem('${LINK}' + token)) ?? { teamPath };
      localStorage.setItem('${LINK}' + token, JSON.stringify({ ...known, openedAt: Date.now() }));
      sessionStorage.setItem('${OPENED_TOKEN}', token);
    }
  } catch {}
}`;

/** A browser that blocks a site's data throws at any use of its storage. */
export function canHoldLinks(): boolean {
  try {
    return Boolean(localStorage && sessionStorage);
  } catch {
    return false;
  }
}

/** The newest first. */
export function heldLinks(): HeldLink[] {
  const links = Object.entries<string>(localStorage)
    .filter(([key]) => key.startsWith(LINK))
    .map(([key, value]) => ({ ...(JSON.parse(value) as HeldLink), token: key.slice(LINK.length) }));
  return sortBy(links, [({ openedAt }) => openedAt, 'desc']);
}

export function holdLink({ token, ...rest }: HeldLink): void {
  localStorage.setItem(LINK + token, JSON.stringify(rest));
}

export function forgetLink({ token }: HeldLink): void {
  localStorage.removeItem(LINK + token);
}

export function justOpened(): { token?: string; code?: string } {
  return {
    token: sessionStorage.getItem(OPENED_TOKEN) ?? undefined,
    code: sessionStorage.getItem(OPENER_CODE) ?? undefined,
  };
}

export function forgetJustOpened(): void {
  for (const key of [OPENED_TOKEN, OPENER_CODE]) sessionStorage.removeItem(key);
}

export function prefersReviewer(): boolean {
  return localStorage.getItem(ROLE) === 'reviewer';
}

export function preferRole(role: Role): void {
  localStorage.setItem(ROLE, role);
}

/** For every request to the API. */
export function credentialHeaders(): Record<string, string> {
  const tokens = heldLinks().map(({ token }) => token);
  return { [TOKENS_HEADER]: tokens.join(','), ...(prefersReviewer() && { [ROLE_HEADER]: 'reviewer' }) };
}
