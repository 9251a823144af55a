/** The one way into logs, wherever they are kept. It runs in a worker, off the thread that serves requests. */
import { bridgeFetch } from '@/server/bridge/bridge-fetch';
import { ROUTES } from '@/plugin/contract';
import { hashLog } from './log-bytes';
import { parseLog, problemOf } from './parse-log';
import { readDiffs } from './read-diffs';
import { readFileLog } from './read-file-log';
import type { LogCursor, LogRead, LogSource, ReadRequest } from './source';
import { listZipLogs, openZipLog } from './zip';

export const logReader = { readLog, listZipLogs, readDiffs, hashLog };
export type LogReader = typeof logReader;

async function readLog({ source, cursor, skipSubagent }: ReadRequest): Promise<LogRead> {
  try {
    switch (source.kind) {
      case 'file':
        return await readFileLog(source.path, cursor, skipSubagent);
      case 'zip':
        return {
          ...(await parseLog(await openZipLog(source.path, source.entry), { skipSubagent })),
          continued: false,
        };
      case 'bridge':
        return await readBridgeLog(source, cursor, skipSubagent);
    }
  } catch (error) {
    // What was read before still stands.
    return { ...(await parseLog([], { from: cursor })), continued: true, problem: problemOf(error) };
  }
}

async function readBridgeLog(
  { address, sessionId }: Extract<LogSource, { kind: 'bridge' }>,
  cursor?: LogCursor,
  skipSubagent?: boolean,
): Promise<LogRead> {
  // Another dsh may have migrated the session since, so a cursor holds for one bridge only.
  const fingerprint = `bridge:${address.port}`;
  const from = cursor?.fingerprint === fingerprint ? cursor : undefined;
  const query = new URLSearchParams({ id: sessionId, ...(from && { from: String(from.nextSeq) }) });
  const response = await bridgeFetch(address, `${ROUTES.log}?${query.toString()}`);
  const parsed = await parseLog([new Uint8Array(await response.arrayBuffer())], { from, skipSubagent });
  return { ...parsed, position: { ...parsed.position, fingerprint }, continued: from !== undefined };
}
