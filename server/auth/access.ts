/** Who a request is from: a script with a Bearer token, or a browser with the cookie that a link gave it. */
import { createHash } from 'node:crypto';
import { parse, serialize } from 'cookie';
import { ROLES, type Role } from '@/lib/roles';
import { cameOverTls } from './forwarded';
import { teamOfToken, type Keys } from './team-links';
import { roleOfToken } from './tokens';

export interface Access {
  role: Role;
  /** Every role that this caller may switch to. */
  roles: Role[];
  via: 'bearer' | 'cookie';
  /** Set for a reviewer whose links open these Teams and nothing else. */
  teamIds?: string[];
}

type CookieKind = Role | 'role' | `team_${string}`;

const COOKIE_MAX_AGE_SECONDS = 30 * 24 * 60 * 60;

export function accessOf(headers: Headers, keys: Keys): Access | undefined {
  const { tokens } = keys;
  const authorization = /^Bearer +(\S+)$/i.exec(headers.get('authorization') ?? '');
  if (authorization) {
    const role = roleOfToken(tokens, authorization[1]);
    return role ? { role, roles: [role], via: 'bearer' } : teamAccess(keys, [authorization[1]], 'bearer');
  }

  const cookies = parse(headers.get('cookie') ?? '');
  const holds = (role: Role): boolean => roleOfToken(tokens, cookies[cookieName(headers, role)]) === role;
  if (holds('lead')) {
    const role = cookies[cookieName(headers, 'role')] === 'reviewer' ? 'reviewer' : 'lead';
    return { role, roles: [...ROLES], via: 'cookie' };
  }
  if (holds('reviewer')) return { role: 'reviewer', roles: ['reviewer'], via: 'cookie' };
  const given = [...keys.teamLinks.keys()].map((teamId) => cookies[cookieName(headers, teamCookie(teamId))]);
  return teamAccess(keys, given, 'cookie');
}

function teamAccess(keys: Keys, given: (string | undefined)[], via: Access['via']): Access | undefined {
  const teamIds = given.flatMap((token) => (token && teamOfToken(keys, token)) ?? []);
  return teamIds.length > 0 ? { role: 'reviewer', roles: ['reviewer'], via, teamIds } : undefined;
}

/**
 * Each link has a cookie of its own, so opening a reviewer's link does not cost the Lead their role. Returns
 * nothing for a token that is not valid.
 */
export function signInCookies(headers: Headers, keys: Keys, token: string): string[] | undefined {
  const role = roleOfToken(keys.tokens, token);
  if (role) return [cookie(headers, role, token), ...(role === 'lead' ? [roleCookie(headers, role)] : [])];
  const teamId = teamOfToken(keys, token);
  return teamId === undefined ? undefined : [cookie(headers, teamCookie(teamId), token)];
}

/** A Session id can hold characters that a cookie's name cannot. */
function teamCookie(teamId: string): CookieKind {
  return `team_${createHash('sha256').update(teamId).digest('hex').slice(0, 12)}`;
}

/** Only a preference. It counts for nothing without the Lead's token. */
export function roleCookie(headers: Headers, role: Role): string {
  return cookie(headers, 'role', role);
}

function cookie(headers: Headers, name: CookieKind, value: string): string {
  // Lax, because a Strict cookie is withheld after a link is followed from a chat or an email.
  return serialize(cookieName(headers, name), value, {
    httpOnly: true,
    secure: cameOverTls(headers),
    sameSite: 'lax',
    path: '/',
    maxAge: COOKIE_MAX_AGE_SECONDS,
  });
}

/** Cookies ignore ports, so the port is in the name, and two dashboards do not sign each other out. */
function cookieName(headers: Headers, name: CookieKind): string {
  const port = /:(\d+)$/.exec(headers.get('host') ?? '')?.[1] ?? 'default';
  return `dsh_team_${port}_${name}`;
}
