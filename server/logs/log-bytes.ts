/** A log's bytes as they are stored, from its start. */
import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { ROUTES } from '@/plugin/contract';
import { bridgeFetch } from '@/server/bridge/bridge-fetch';
import type { LogSource } from './source';
import { openZipLog } from './zip';

const CHUNK_BYTES = 1024 * 1024;

export async function* bytesOf(source: LogSource): AsyncGenerator<Uint8Array> {
  if (source.kind === 'file') yield* createReadStream(source.path, { highWaterMark: CHUNK_BYTES });
  else if (source.kind === 'zip') yield* await openZipLog(source.path, source.entry);
  else yield await fetchStoredLog(source);
}

/** With `fromSeq`, only the events from there on. */
export async function fetchStoredLog(
  { address, sessionId }: Extract<LogSource, { kind: 'bridge' }>,
  fromSeq?: number,
): Promise<Uint8Array> {
  const query = new URLSearchParams({
    id: sessionId,
    ...(fromSeq !== undefined && { from: String(fromSeq) }),
  });
  const response = await bridgeFetch(address, `${ROUTES.log}?${query.toString()}`);
  return new Uint8Array(await response.arrayBuffer());
}

/** `limit` leaves out whatever dsh has appended since the log was read. */
export async function hashLog(
  source: LogSource,
  limit = Infinity,
): Promise<{ sha256: string; bytes: number }> {
  const hash = createHash('sha256');
  let bytes = 0;
  for await (const chunk of bytesOf(source)) {
    const taken = chunk.subarray(0, Math.min(chunk.length, limit - bytes));
    hash.update(taken);
    bytes += taken.length;
    if (bytes >= limit) break;
  }
  return { sha256: hash.digest('hex'), bytes };
}
