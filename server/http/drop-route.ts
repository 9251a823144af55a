import type { IncomingMessage } from 'node:http';
import { MAX_DROP_BYTES } from '@/lib/drop';
import { refusal } from '@/lib/team/refusals';
import { accessOf } from '@/server/auth/access';
import { tooLarge } from '@/server/auth/gate';
import type { Runtime } from '@/server/runtime';
import { deny } from './denial';
import type { Exchange } from './exchange';

class BodyTooLarge extends Error {}

export async function serveDrop(exchange: Exchange, runtime: Runtime): Promise<void> {
  const { request, response, method, url, headers } = exchange;
  if (method !== 'POST') return void response.writeHead(405, { allow: 'POST' }).end();
  const access = accessOf(headers, runtime);
  if (access?.teamIds) return deny(exchange, { status: 403, ...refusal('ONE_TEAM_ONLY') });
  try {
    const result = await runtime.droppedFiles.add(
      url.searchParams,
      limitBody(request, MAX_DROP_BYTES),
      access?.role,
    );
    response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(result));
  } catch (error) {
    if (error instanceof BodyTooLarge) deny(exchange, tooLarge(MAX_DROP_BYTES));
    // An upload that its sender broke off is no fault of ours, and nobody is left to answer.
    else if (!request.errored) throw error;
  } finally {
    // A sender may not read the answer until it has sent everything.
    request.resume();
  }
}

/** A chunked body declares no length for the gate to check, so it is counted as it arrives. */
async function* limitBody(request: IncomingMessage, limit: number): AsyncGenerator<Uint8Array> {
  let size = 0;
  // Destroying the request would close the connection before the refusal is sent.
  for await (const chunk of request.iterator({ destroyOnReturn: false }) as AsyncIterable<Uint8Array>) {
    size += chunk.length;
    if (size > limit) throw new BodyTooLarge();
    yield chunk;
  }
}
