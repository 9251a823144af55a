/** The checks that every request passes before anything serves it: pages, assets, the API and the stream. */
import { isIP } from 'node:net';
import { DROP_ROUTE, MAX_DROP_BYTES } from '@/lib/drop';
import { worded, type Worded } from '@/lib/i18n/translate';
import { accessOf, signInCookies } from './access';
import { hostBeforeProxy } from './forwarded';
import type { Keys } from './team-links';

export const MAX_BODY_BYTES = 256 * 1024;

export interface GateOptions extends Keys {
  /** The address that the server listens on. */
  host: string;
  /** More names by which it may be reached, such as a reverse proxy's. */
  allowedHosts: string[];
}

export interface GateRequest {
  method: string;
  url: URL;
  headers: Headers;
}

export interface Denial extends Worded {
  status: 401 | 403 | 413 | 415;
}

export type Verdict =
  { kind: 'pass' } | ({ kind: 'deny' } & Denial) | { kind: 'sign-in'; cookies: string[]; location: string };

const LOOPBACK_NAMES = new Set(['localhost', '127.0.0.1', '[::1]']);

export function tooLarge(limit: number): Denial {
  return { status: 413, ...worded('The request is over the limit of {size} KiB.', { size: limit / 1024 }) };
}

export function judgeRequest(request: GateRequest, options: GateOptions): Verdict {
  const { method, url, headers } = request;
  const deny = (status: Denial['status'], words: Worded): Verdict => ({ kind: 'deny', status, ...words });
  const host = headers.get('host') ?? '';
  const foreign = [host, hostBeforeProxy(headers) ?? host].find((name) => !isOwnHost(name, options));
  if (foreign !== undefined) {
    return deny(
      403,
      worded(
        'The host name "{host}" is not allowed. If it is yours, start the dashboard with --allow-host and that name.',
        { host: foreign },
      ),
    );
  }
  const reads = method === 'GET' || method === 'HEAD';
  if (isFromAnotherSite(headers, host, reads))
    return deny(403, worded('Requests from other sites are refused.'));

  const linkToken = url.searchParams.get('token');
  if (linkToken !== null && reads && !url.pathname.startsWith('/api/')) {
    const cookies = signInCookies(headers, options, linkToken);
    if (!cookies)
      return deny(
        401,
        worded(
          'This link’s token is not valid. It may have been rotated or revoked. Use a link that the dashboard printed when it last started.',
        ),
      );
    const search = new URLSearchParams([...url.searchParams].filter(([name]) => name !== 'token')).toString();
    // Two leading slashes would make this a redirect to another host.
    const location = url.pathname.replace(/^\/+/, '/') + (search && `?${search}`);
    return { kind: 'sign-in', cookies, location };
  }

  const access = accessOf(headers, options);
  if (!access)
    return deny(
      401,
      worded(
        'Open the Lead link or the Reviewer link that the dashboard printed when it started. Scripts send its token as "Authorization: Bearer".',
      ),
    );
  if (reads) return { kind: 'pass' };

  if (access.via === 'cookie' && !headers.has('origin'))
    return deny(403, worded('A change that is made with a cookie needs an Origin header.'));
  const isDrop = url.pathname === DROP_ROUTE;
  const limit = isDrop ? MAX_DROP_BYTES : MAX_BODY_BYTES;
  if (Number(headers.get('content-length')) > limit) return { kind: 'deny', ...tooLarge(limit) };
  // A form can post any of its own content types without a preflight.
  const type = isDrop ? 'application/octet-stream' : 'application/json';
  return headers.get('content-type')?.split(';')[0]?.trim() === type
    ? { kind: 'pass' }
    : deny(415, worded('The body must be {type}.', { type }));
}

function isOwnHost(hostHeader: string, { host, allowedHosts }: GateOptions): boolean {
  const name = /^([\w.-]+|\[[\da-f:.]+\])(?::\d+)?$/i.exec(hostHeader)?.[1]?.toLowerCase();
  if (name === undefined) return false;
  if (
    LOOPBACK_NAMES.has(name) ||
    [host, `[${host}]`, ...allowedHosts].some((own) => own.toLowerCase() === name)
  )
    return true;
  // On every interface the server has many addresses. DNS rebinding needs a name, so an address is safe.
  return (host === '0.0.0.0' || host === '::') && isIP(name.replace(/^\[|\]$/g, '')) !== 0;
}

/** dsh Web, on another port of the same host, counts as another site. */
function isFromAnotherSite(headers: Headers, host: string, reads: boolean): boolean {
  const origin = headers.get('origin');
  if (origin !== null)
    return (
      !URL.canParse(origin) || ![host.toLowerCase(), hostBeforeProxy(headers)].includes(new URL(origin).host)
    );
  const followsLink = reads && headers.get('sec-fetch-dest') === 'document';
  return !followsLink && ['cross-site', 'same-site'].includes(headers.get('sec-fetch-site') ?? '');
}
