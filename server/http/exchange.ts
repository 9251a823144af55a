import type { IncomingMessage, ServerResponse } from 'node:http';
import type { GateRequest } from '@/server/auth/gate';

/** A request and its response. The gate and the routes share one parsed URL, so they cannot disagree on a path. */
export interface Exchange extends GateRequest {
  request: IncomingMessage;
  response: ServerResponse;
}

/** Returns nothing if the request's target is not a path. */
export function exchangeOf(request: IncomingMessage, response: ServerResponse): Exchange | undefined {
  const { method = 'GET', url: target = '/' } = request;
  if (!target.startsWith('/')) return undefined;
  const headers = new Headers(
    Object.entries(request.headers).map(([name, value]): [string, string] => [name, String(value)]),
  );
  return { request, response, method, headers, url: new URL(`http://dashboard${target}`) };
}
