/** The HTTP server: one gate, and behind it the API and the pages. */
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { DROP_ROUTE } from '@/lib/drop';
import { worded } from '@/lib/i18n/translate';
import { frameAncestors } from '@/server/auth/framing';
import { judgeRequest } from '@/server/auth/gate';
import { expireTokenCookies } from '@/server/auth/token-cookies';
import { listen, SERVER_NAME, type Address } from '@/server/listen';
import { logError } from '@/server/log-error';
import type { Runtime } from '@/server/runtime';
import { deny } from './denial';
import { serveDrop } from './drop-route';
import { exchangeOf, type Exchange } from './exchange';
import { pagesIn } from './pages';
import { serveTrpc, TRPC_PREFIX } from './trpc-route';

export interface WebServerOptions extends Address {
  allowedHosts: string[];
  /** The folder that holds the exported pages. */
  appDir: string;
  dshOrigins?: () => string[];
}

/** Next starts the page from inline scripts. Text from logs is never rendered as markup. */
const POLICY =
  "default-src 'self'; script-src 'self' 'unsafe-inline'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; base-uri 'none'; form-action 'self'";

const HEADERS = new Map([
  ['referrer-policy', 'same-origin'],
  ['x-content-type-options', 'nosniff'],
  // A cache in a proxy does not know that our own header makes an answer private.
  ['cache-control', 'no-store'],
  ['server', SERVER_NAME],
]);

export async function startWebServer(
  runtime: Runtime,
  options: WebServerOptions,
): Promise<{ server: Server; port: number }> {
  const servePage = pagesIn(options.appDir);
  const gate = { ...runtime, ...options };

  async function route(exchange: Exchange): Promise<void> {
    const { url, headers, response } = exchange;
    response.setHeaders(HEADERS).setHeader('set-cookie', expireTokenCookies(headers));
    const ancestors = frameAncestors(headers, options.dshOrigins?.() ?? []);
    response.setHeader('content-security-policy', `${POLICY}; frame-ancestors ${ancestors}`);
    const denial = judgeRequest(exchange, gate);
    if (denial) return deny(exchange, denial);
    if (url.pathname.startsWith(TRPC_PREFIX)) return serveTrpc(exchange, runtime);
    return url.pathname === DROP_ROUTE ? serveDrop(exchange, runtime) : servePage(exchange);
  }

  async function answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    let exchange: Exchange | undefined;
    try {
      exchange = exchangeOf(request, response);
      if (exchange) await route(exchange);
      else response.writeHead(400).end();
    } catch (error) {
      // The query is left out, because it may hold a token.
      logError(`${request.method} ${exchange?.url.pathname} failed`, error);
      if (!exchange || response.headersSent) response.destroy();
      else deny(exchange, { status: 500, ...worded('The dashboard failed. Its terminal shows the error.') });
    }
  }

  const server = createServer((request, response) => void answer(request, response));
  await listen(server, options);
  return { server, port: (server.address() as AddressInfo).port };
}
