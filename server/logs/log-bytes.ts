/** A log's bytes as they are stored, from its start. */
import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { ROUTES } from '@/plugin/contract';
import { bridgeFetch } from '@/server/bridge/bridge-fetch';
import type { LogLocation } from './location';
import { openZipLog } from './zip';

const CHUNK_BYTES = 1024 * 1024;

export async function* bytesOf(location: LogLocation): AsyncGenerator<Uint8Array> {
  if (location.kind === 'file') yield* createReadStream(location.path, { highWaterMark: CHUNK_BYTES });
  else if (location.kind === 'zip') yield* await openZipLog(location.path, location.entry);
  else yield await fetchStoredLog(location);
}

/** With `fromSeq`, only the events from there on. */
export async function fetchStoredLog(
  { address, sessionId }: Extract<LogLocation, { kind: 'bridge' }>,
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
  location: LogLocation,
  limit = Infinity,
): Promise<{ sha256: string; bytes: number }> {
  const hash = createHash('sha256');
  let bytes = 0;
  for await (const chunk of bytesOf(location)) {
    const taken = chunk.subarray(0, Math.min(chunk.length, limit - bytes));
    hash.update(taken);
    bytes += taken.length;
    if (bytes >= limit) break;
  }
  return { sha256: hash.digest('hex'), bytes };
}
