/** The checks that every request passes before anything serves it: pages, assets, the API and the stream. */
import { isIP } from 'node:net';
import { DROP_ROUTE, MAX_DROP_BYTES } from '@/lib/drop';
import { worded, type Worded } from '@/lib/i18n/translate';
import { accessOf } from './access';
import { hostBeforeProxy } from './forwarded';
import { isFromDshWeb } from './framing';
import type { Keys } from './team-links';

export const MAX_BODY_BYTES = 256 * 1024;

export interface GateOptions extends Keys {
  /** The address that the server listens on. */
  host: string;
  /** More names by which it may be reached, such as a reverse proxy's. */
  allowedHosts: string[];
  /** Of each dsh Web that is connected. */
  dshOrigins?: () => string[];
}

export interface GateRequest {
  method: string;
  url: URL;
  headers: Headers;
}

export interface Denial extends Worded {
  status: 401 | 403 | 413 | 415 | 500;
}

/** A browser calls this to get a token, or to learn that it has none that works. */
const SIGN_IN_ROUTE = '/api/trpc/session.signIn';
const LOOPBACK_NAMES = new Set(['localhost', '127.0.0.1', '[::1]']);

export function tooLarge(limit: number): Denial {
  return { status: 413, ...worded('The request is over the limit of {size} KiB.', { size: limit / 1024 }) };
}

export function isApi({ pathname }: URL): boolean {
  return pathname.startsWith('/api/');
}

/** Returns nothing for a request that may pass. */
export function judgeRequest(request: GateRequest, options: GateOptions): Denial | undefined {
  const { method, url, headers } = request;
  const deny = (status: Denial['status'], words: Worded): Denial => ({ status, ...words });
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
  const isPanel = reads && !isApi(url) && isFromDshWeb(headers, options.dshOrigins?.() ?? []);
  if (!isPanel && isFromAnotherSite(headers, host, reads))
    return deny(403, worded('Requests from other sites are refused.'));

  if (isApi(url) && url.pathname !== SIGN_IN_ROUTE && !accessOf(headers, options))
    return deny(
      401,
      worded(
        'Open the Lead link or the Reviewer link that the dashboard printed when it started. Scripts send its token as "Authorization: Bearer".',
      ),
    );
  if (reads) return undefined;

  const isDrop = url.pathname === DROP_ROUTE;
  const limit = isDrop ? MAX_DROP_BYTES : MAX_BODY_BYTES;
  if (Number(headers.get('content-length')) > limit) return tooLarge(limit);
  // A form can post any of its own content types without a preflight.
  const type = isDrop ? 'application/octet-stream' : 'application/json';
  return headers.get('content-type')?.split(';')[0]?.trim() === type
    ? undefined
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
