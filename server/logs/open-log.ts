/** Opens a log wherever it is kept, to be parsed from a cursor if the log still continues it. */
import { fetchStoredLog } from './log-bytes';
import { LogFile } from './log-file';
import { parseLog, problemOf, type ParsedLog, type ParseOptions } from './parse-log';
import type { LogCursor, LogRead, LogLocation, ReadRequest } from './location';
import { openZipLog } from './zip';

export interface OpenLog {
  /** The cursor that was given, if the log continues it. */
  from?: LogCursor;
  parse: (options: ParseOptions) => Promise<ParsedLog & { position: LogCursor }>;
  file?: LogFile;
}

/** If the read fails, the answer is that nothing was added, and why. What was read before still stands. */
export async function withOpenLog<T extends LogRead>(
  { location, cursor }: ReadRequest,
  read: (log: OpenLog) => Promise<T>,
): Promise<T | LogRead> {
  try {
    switch (location.kind) {
      case 'file':
        return await LogFile.use(location.path, (file) =>
          read({
            file,
            from: file.continues(cursor) ? cursor : undefined,
            parse: (options) => file.parse(options),
          }),
        );
      case 'zip': {
        const chunks = await openZipLog(location.path, location.entry);
        return await read({ parse: (options) => parseLog(chunks, options) });
      }
      case 'bridge':
        return await read(openBridgeLog(location, cursor));
    }
  } catch (error) {
    return { ...(await parseLog([], { from: cursor })), continued: true, problem: problemOf(error) };
  }
}

function openBridgeLog(location: Extract<LogLocation, { kind: 'bridge' }>, cursor?: LogCursor): OpenLog {
  // Another dsh may have migrated the session since, so a cursor holds for one bridge only.
  const fingerprint = `bridge:${location.address.port}`;
  return {
    from: cursor?.fingerprint === fingerprint ? cursor : undefined,
    async parse(options) {
      const parsed = await parseLog([await fetchStoredLog(location, options.from?.nextSeq)], options);
      return { ...parsed, position: { ...parsed.position, fingerprint } };
    },
  };
}
