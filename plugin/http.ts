/** The bridge's own loopback listener. dsh's web server is not used: its rules for routes keep changing. */
import { timingSafeEqual } from 'node:crypto';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import { json } from 'node:stream/consumers';
import { listModels } from './added-teammates';
import { createCommandRunner } from './commands';
import { commandRequestSchema, LOOPBACK, ROUTES } from './contract';
import type { DshContext } from './dsh';
import { guarded } from './guarded';
import type { Notices } from './notices';
import type { Dashboards } from './panel/dashboards';
import { listSessions, renderLog } from './stored-sessions';

const MAX_COMMAND_BYTES = 256 * 1024;

export function createBridgeServer(
  ctx: DshContext,
  secret: string,
  { subscribe, desk }: Notices,
  dashboards: Dashboards,
): Server {
  const runCommand = createCommandRunner(ctx, desk);
  const expected = Buffer.from(`Bearer ${secret}`);

  async function route(request: IncomingMessage, response: ServerResponse): Promise<unknown> {
    const given = Buffer.from(request.headers.authorization ?? '');
    if (given.length !== expected.length || !timingSafeEqual(given, expected))
      return response.writeHead(401).end();

    const { pathname, searchParams } = new URL(request.url ?? '/', `http://${LOOPBACK}`);
    switch (`${request.method} ${pathname}`) {
      case `GET ${ROUTES.notices}`:
        return subscribe(response);
      case `GET ${ROUTES.panel}`:
        return dashboards.admit(searchParams, response);
      case `GET ${ROUTES.sessions}`:
        return response.end(JSON.stringify(await listSessions(ctx)));
      case `GET ${ROUTES.models}`:
        return response.end(JSON.stringify(await listModels(ctx)));
      case `GET ${ROUTES.log}`: {
        const from = searchParams.has('from') ? Number(searchParams.get('from')) : undefined;
        return response.end(await renderLog(ctx, searchParams.get('id') ?? '', from));
      }
      case `POST ${ROUTES.commands}`: {
        if (!(Number(request.headers['content-length']) <= MAX_COMMAND_BYTES))
          return response.writeHead(413).end();
        const parsed = commandRequestSchema.safeParse(await json(request));
        const result = parsed.success
          ? await runCommand(parsed.data)
          : { ok: false, code: 'BRIDGE_INCOMPATIBLE', message: 'the bridge does not know this command' };
        return response.end(JSON.stringify(result));
      }
      default:
        return response.writeHead(404).end();
    }
  }

  return createServer(
    guarded(ctx, (request: IncomingMessage, response: ServerResponse) =>
      route(request, response).catch((error: unknown) => response.writeHead(500).end(String(error))),
    ),
  );
}
