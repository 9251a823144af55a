/** The one way into a log, wherever it is kept. Files are only ever opened to read, and never locked. */
import { createHash } from 'node:crypto';
import { open, type FileHandle } from 'node:fs/promises';
import { parseLog, problemOf, type LogPosition, type ParsedLog } from './parse-log';

export type LogSource = { kind: 'file'; path: string };

export interface LogCursor extends LogPosition {
  /** Tells whether the file is still the one that was read up to `offset`. */
  fingerprint?: string;
}

export interface ReadRequest {
  source: LogSource;
  cursor?: LogCursor;
  skipSubagent?: boolean;
}

export interface LogRead extends ParsedLog {
  position: LogCursor;
  /** True when `events` follow the cursor that was given, and false when they start the log again. */
  continued: boolean;
}

const FINGERPRINT_BYTES = 256;

export async function readLog({ source, cursor, skipSubagent }: ReadRequest): Promise<LogRead> {
  try {
    return await readFileLog(source.path, cursor, skipSubagent);
  } catch (error) {
    // What was read before still stands.
    return { ...(await parseLog([], { from: cursor })), continued: true, problem: problemOf(error) };
  }
}

async function readFileLog(path: string, cursor?: LogCursor, skipSubagent?: boolean): Promise<LogRead> {
  const file = await open(path, 'r');
  try {
    // dsh cuts a file back after a failed write, and may have written past our offset again since.
    const continued = cursor !== undefined && cursor.fingerprint === (await fingerprint(file, cursor.offset));
    const from = continued ? cursor : undefined;
    const parsed = await parseLog(chunksOf(file, from?.offset ?? 0), { from, skipSubagent });
    // A problem can sit inside a frame, where there is no offset to go on from.
    const mark = parsed.problem ? undefined : await fingerprint(file, parsed.position.offset);
    return { ...parsed, position: { ...parsed.position, fingerprint: mark }, continued };
  } finally {
    await file.close();
  }
}

async function* chunksOf(file: FileHandle, start: number): AsyncGenerator<Uint8Array> {
  const FIRST_CHUNK_BYTES = 16 * 1024;
  const MAX_CHUNK_BYTES = 1024 * 1024;
  // Most reads are one header or one append, so chunks start small.
  for (let offset = start, size = FIRST_CHUNK_BYTES; ; size = Math.min(4 * size, MAX_CHUNK_BYTES)) {
    const { buffer, bytesRead } = await file.read(Buffer.allocUnsafe(size), 0, size, offset);
    if (bytesRead > 0) yield buffer.subarray(0, bytesRead);
    if (bytesRead === 0) return;
    offset += bytesRead;
  }
}

async function fingerprint(file: FileHandle, offset: number): Promise<string> {
  const length = Math.min(offset, FINGERPRINT_BYTES);
  const [{ ino }, { buffer, bytesRead }] = await Promise.all([
    file.stat(),
    file.read(Buffer.alloc(length), 0, length, offset - length),
  ]);
  return `${ino}:${createHash('sha256').update(buffer.subarray(0, bytesRead)).digest('base64')}`;
}
