/** What the app's route handlers do. The gate has already passed each request that arrives here. */
import { buffer } from 'node:stream/consumers';
import { fetchRequestHandler } from '@trpc/server/adapters/fetch';
import { MAX_DROP_BYTES } from '@/lib/drop';
import { refusal } from '@/lib/team/refusals';
import { accessOf } from '@/server/auth/access';
import { MAX_BODY_BYTES, tooLarge, type Denial } from '@/server/auth/gate';
import { appRouter } from '@/server/routers/app';
import type { Api, Runtime } from '@/server/runtime';
import { denialJson } from './denial';
import { BodyTooLarge, limitBody } from './limit-body';

export function createApi(runtime: Runtime): Api {
  return {
    runtime,
    handleTrpc: (request) => handleTrpc(request, runtime),
    handleDrop: (request) => handleDrop(request, runtime),
  };
}

function handleTrpc(request: Request, runtime: Runtime): Promise<Response> {
  return refusingOver(MAX_BODY_BYTES, async () => {
    const { method, url, headers, signal } = request;
    const body = method === 'POST' ? await buffer(limitBody(request, MAX_BODY_BYTES)) : undefined;
    return fetchRequestHandler({
      endpoint: '/api/trpc',
      req: body ? new Request(url, { method, headers, signal, body }) : request,
      router: appRouter,
      createContext: ({ resHeaders }) => ({
        ...runtime,
        access: accessOf(headers, runtime),
        headers,
        resHeaders,
      }),
    });
  });
}

function handleDrop(request: Request, runtime: Runtime): Promise<Response> {
  return refusingOver(MAX_DROP_BYTES, async () => {
    // Checked here and not in the gate, which would have to know every spelling of this route's path.
    if (accessOf(request.headers, runtime)?.teamIds)
      return denied({ status: 403, ...refusal('ONE_TEAM_ONLY') });
    const query = new URL(request.url).searchParams;
    return Response.json(await runtime.droppedFiles.add(query, limitBody(request, MAX_DROP_BYTES)));
  });
}

async function refusingOver(limit: number, respond: () => Promise<Response>): Promise<Response> {
  try {
    return await respond();
  } catch (error) {
    if (!(error instanceof BodyTooLarge)) throw error;
    return denied(tooLarge(limit));
  }
}

function denied(denial: Denial): Response {
  return new Response(denialJson(denial), {
    status: denial.status,
    headers: { 'content-type': 'application/json' },
  });
}
