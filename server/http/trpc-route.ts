import { nodeHTTPRequestHandler } from '@trpc/server/adapters/node-http';
import { accessOf } from '@/server/auth/access';
import { MAX_BODY_BYTES } from '@/server/auth/gate';
import { logError } from '@/server/log-error';
import { appRouter } from '@/server/routers/app';
import type { Runtime } from '@/server/runtime';
import type { Exchange } from './exchange';

export const TRPC_PREFIX = '/api/trpc/';

export function serveTrpc({ request, response, url, headers }: Exchange, runtime: Runtime): Promise<void> {
  return nodeHTTPRequestHandler({
    req: request,
    res: response,
    path: url.pathname.slice(TRPC_PREFIX.length),
    router: appRouter,
    maxBodySize: MAX_BODY_BYTES,
    createContext: () => ({ ...runtime, access: accessOf(headers, runtime), headers }),
    onError({ error, path }) {
      if (error.code === 'INTERNAL_SERVER_ERROR')
        logError(`${path ?? 'A request'} failed`, error.cause ?? error);
    },
  });
}
