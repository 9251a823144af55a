/** Who a request is from: a script with a Bearer token, or a browser with the cookie that a link gave it. */
import { parse, serialize } from 'cookie';
import { ROLES, type Role } from '@/lib/roles';
import { roleOfToken, type Tokens } from './tokens';

export interface Access {
  role: Role;
  /** Every role that this caller may switch to. */
  roles: Role[];
  via: 'bearer' | 'cookie';
}

const COOKIE_MAX_AGE_SECONDS = 30 * 24 * 60 * 60;

export function accessOf(headers: Headers, tokens: Tokens): Access | undefined {
  const authorization = /^Bearer +(\S+)$/i.exec(headers.get('authorization') ?? '');
  if (authorization) {
    const role = roleOfToken(tokens, authorization[1]);
    return role && { role, roles: [role], via: 'bearer' };
  }

  const cookies = parse(headers.get('cookie') ?? '');
  const holds = (role: Role): boolean => roleOfToken(tokens, cookies[cookieName(headers, role)]) === role;
  if (holds('lead')) {
    const role = cookies[cookieName(headers, 'role')] === 'reviewer' ? 'reviewer' : 'lead';
    return { role, roles: [...ROLES], via: 'cookie' };
  }
  return holds('reviewer') ? { role: 'reviewer', roles: ['reviewer'], via: 'cookie' } : undefined;
}

/** Each role has a cookie of its own, so opening the Reviewer link does not cost the Lead their role. */
export function signInCookies(headers: Headers, tokens: Tokens, role: Role): string[] {
  const granted = cookie(headers, role, tokens[role]);
  return role === 'lead' ? [granted, roleCookie(headers, role)] : [granted];
}

/** Only a preference. It counts for nothing without the Lead's token. */
export function roleCookie(headers: Headers, role: Role): string {
  return cookie(headers, 'role', role);
}

function cookie(headers: Headers, name: Role | 'role', value: string): string {
  // Lax, because a Strict cookie is withheld after a link is followed from a chat or an email.
  return serialize(cookieName(headers, name), value, {
    httpOnly: true,
    sameSite: 'lax',
    path: '/',
    maxAge: COOKIE_MAX_AGE_SECONDS,
  });
}

/** Cookies ignore ports, so the port is in the name, and two dashboards do not sign each other out. */
function cookieName(headers: Headers, name: Role | 'role'): string {
  const port = /:(\d+)$/.exec(headers.get('host') ?? '')?.[1] ?? 'default';
  return `dsh_team_${port}_${name}`;
}
