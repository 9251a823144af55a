/** The HTTP server: our gate in front of Next. */
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import { createRequire } from 'node:module';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import type createNext from 'next';
import { judgeRequest, type GateOptions } from '@/server/auth/gate';
import { denialJson, denialPage } from './denial';
import { listen, SERVER_NAME } from '@/server/listen';

export interface WebServerOptions extends GateOptions {
  port: number;
  /** The folder that holds the Next build. */
  appDir: string;
}

type Handler = (request: IncomingMessage, response: ServerResponse) => Promise<void>;

const SECURITY_HEADERS = {
  // Next starts the page from inline scripts. Text from logs is never rendered as markup.
  'content-security-policy':
    "default-src 'self'; script-src 'self' 'unsafe-inline'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
  'referrer-policy': 'same-origin',
  'x-content-type-options': 'nosniff',
};

export async function startWebServer(options: WebServerOptions): Promise<{ server: Server; port: number }> {
  const server = createServer();
  await listen(server, options);
  const { port } = server.address() as AddressInfo;
  const app = prepareNext({ ...options, port });
  server.on('request', (request, response) => {
    if (admit(request, response, options)) void app.then((handle) => handle(request, response));
  });
  await app;
  return { server, port };
}

async function prepareNext({ appDir, host, port }: WebServerOptions): Promise<Handler> {
  // The build holds its own copy of Next, which is started as Next's standalone launcher starts it.
  const requireInApp = createRequire(join(appDir, 'package.json'));
  const { config } = requireInApp('./.next/required-server-files.json') as { config: unknown };
  Object.assign(process.env, {
    NODE_ENV: 'production',
    __NEXT_PRIVATE_STANDALONE_CONFIG: JSON.stringify(config),
  });
  const next = requireInApp('next') as typeof createNext;
  // Next adds an `upgrade` listener to the server that it is given, and that one would bypass the gate.
  const app = next({ dev: false, dir: appDir, hostname: host, port, httpServer: createServer() });
  // Next prints its start-up timing, with no setting to stop it, and scripts expect the two links alone.
  const { log } = console;
  console.log = () => undefined;
  await app.prepare().finally(() => (console.log = log));
  return app.getRequestHandler();
}

/** Answers the request itself unless the gate passes it. */
function admit(request: IncomingMessage, response: ServerResponse, options: GateOptions): boolean {
  const { method = 'GET', url: target = '/' } = request;
  if (!target.startsWith('/')) {
    response.writeHead(400).end();
    return false;
  }
  const url = new URL(`http://dashboard${target}`);
  const headers = new Headers(
    Object.entries(request.headers).map(([name, value]): [string, string] => [name, String(value)]),
  );
  const verdict = judgeRequest({ method, url, headers }, options);
  response.setHeaders(new Headers(SECURITY_HEADERS)).setHeader('server', SERVER_NAME);
  if (verdict.kind === 'pass') return true;

  response.setHeader('cache-control', 'no-store');
  if (verdict.kind === 'sign-in') {
    response.writeHead(303, { location: verdict.location, 'set-cookie': verdict.cookies }).end();
  } else if (url.pathname.startsWith('/api/')) {
    response.writeHead(verdict.status, { 'content-type': 'application/json' }).end(denialJson(verdict));
  } else {
    response
      .writeHead(verdict.status, { 'content-type': 'text/html; charset=utf-8' })
      .end(denialPage(verdict, headers));
  }
  return false;
}
