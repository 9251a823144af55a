/** Who a request is from: a script with a Bearer token, or a browser with the tokens of the links that it holds. */
import { ROLE_HEADER, TOKENS_HEADER } from '@/lib/credentials';
import { ROLES, type Role } from '@/lib/roles';
import { teamOfToken, type Keys } from './team-links';
import { roleOfToken } from './tokens';

export interface Access {
  role: Role;
  /** Every role that this caller may switch to. */
  roles: Role[];
  /** Set for a reviewer whose links open these Teams and nothing else. */
  teamIds?: string[];
}

export interface WorkingLink {
  token: string;
  role: Role;
  teamId?: string;
}

/** Each token is compared with every link, for a caller who has proved nothing yet. */
const MAX_TOKENS = 128;

export function accessOf(headers: Headers, keys: Keys): Access | undefined {
  const bearer = /^Bearer +(\S+)$/i.exec(headers.get('authorization') ?? '')?.[1];
  const links = bearer ? linkOf(keys, bearer) : browserLinks(headers, keys);
  if (links.length === 0) return undefined;
  if (links.some(({ role }) => role === 'lead')) {
    if (bearer) return { role: 'lead', roles: ['lead'] };
    return { role: headers.get(ROLE_HEADER) === 'reviewer' ? 'reviewer' : 'lead', roles: [...ROLES] };
  }
  const teamIds = links.flatMap(({ teamId }) => teamId ?? []);
  return { role: 'reviewer', roles: ['reviewer'], ...(teamIds.length === links.length && { teamIds }) };
}

/** A browser sends every link that it has opened, so a reviewer's link does not cost the Lead their role. */
export function browserLinks(headers: Headers, keys: Keys): WorkingLink[] {
  const tokens = new Set(headers.get(TOKENS_HEADER)?.match(/[\w-]+/g));
  return [...tokens].slice(0, MAX_TOKENS).flatMap((token) => linkOf(keys, token));
}

function linkOf(keys: Keys, token: string): WorkingLink[] {
  const role = roleOfToken(keys.tokens, token);
  if (role) return [{ token, role }];
  const teamId = teamOfToken(keys, token);
  return teamId === undefined ? [] : [{ token, role: 'reviewer', teamId }];
}
