/** Folds a log while it is read, so that its events are never all in memory, and never cross to the main thread. */
import { createHash, type Hash } from 'node:crypto';
import { emptySession, foldEvents, type SessionState } from '@/lib/session/fold';

import type { CachedFold, FoldCache } from './fold-cache';
import type { LogFile } from './log-file';
import type { ParseOptions } from './parse-log';
import { withOpenLog, type OpenLog } from './open-log';
import type { LogFold, ReadRequest } from './location';

/** On processors without SHA instructions, this is nearly three times as fast as SHA-256. */
const DIGEST = 'blake2b512';

/** No aid changes an answer. */
export interface FoldAids {
  cache?: FoldCache;
}

export function foldLog(request: ReadRequest, { cache }: FoldAids = {}): Promise<LogFold> {
  const { location, skipSubagent } = request;
  return withOpenLog(request, async ({ from, parse, file }): Promise<LogFold> => {
    // After the header alone, all of the log is still to come.
    if (from && from.nextSeq > 0) return { ...(await parse({ from, skipSubagent })), continued: true };
    const isLasting = location.kind === 'file' && !location.temporary;
    return cache && file && isLasting && file.size >= cache.limits.minLogBytes
      ? foldWithCache(file, location.path, cache, skipSubagent)
      : fold(parse, { skipSubagent });
  });
}

async function fold(
  parse: OpenLog['parse'],
  options: ParseOptions,
  earlier?: SessionState,
): Promise<LogFold> {
  let state = earlier;
  const parsed = await parse({
    ...options,
    onEvents: (events, header) => (state = foldEvents(state ?? emptySession(header), events)),
  });
  // Open calls and jobs hold results with lazy fields, which must not keep the log's text alive.
  state &&= { ...state, work: structuredClone(state.work) };
  return { ...parsed, state, continued: false };
}

async function foldWithCache(
  file: LogFile,
  path: string,
  cache: FoldCache,
  skipSubagent?: boolean,
): Promise<LogFold> {
  const parse: OpenLog['parse'] = (options) => file.parse(options);
  if (skipSubagent) {
    const { position } = await parse({ headerOnly: true });
    if (position.header?.parentId !== undefined) return fold(parse, { skipSubagent });
  }

  const { cached, hash } = await verified(file, await cache.load(path));
  const onBytes = (bytes: Uint8Array): void => void hash.update(bytes);
  const read = await fold(parse, { from: cached?.position, onBytes }, cached?.state);
  const { state, position, problem } = read;
  if (state && !problem && position.offset !== cached?.position.offset)
    await cache.store(path, { state, position, digest: hash.digest('base64') });
  return read;
}

/** Times and sizes can mislead, so an entry counts only if the log still starts with the bytes that it was made from. */
async function verified(file: LogFile, cached?: CachedFold): Promise<{ cached?: CachedFold; hash: Hash }> {
  const hash = createHash(DIGEST);
  await file.hashStart(hash, cached?.position.offset ?? 0);
  return hash.copy().digest('base64') === cached?.digest ? { cached, hash } : { hash: createHash(DIGEST) };
}
