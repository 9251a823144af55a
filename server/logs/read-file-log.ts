/** Tails a log file from an offset. Files are only ever opened to read, and never locked. */
import { createHash } from 'node:crypto';
import { open, type FileHandle } from 'node:fs/promises';
import { parseLog } from './parse-log';
import type { LogCursor, LogRead } from './source';

const FINGERPRINT_BYTES = 256;
const FIRST_CHUNK_BYTES = 16 * 1024;
const MAX_CHUNK_BYTES = 1024 * 1024;

export async function readFileLog(
  path: string,
  cursor?: LogCursor,
  skipSubagent?: boolean,
): Promise<LogRead> {
  const file = await open(path, 'r');
  try {
    // The cursor may be another format's file. Or dsh cut this one back, and has written past our offset since.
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
  // Most reads are one header or one append, so chunks start small.
  for (let offset = start, size = FIRST_CHUNK_BYTES; ; size = Math.min(4 * size, MAX_CHUNK_BYTES)) {
    const { buffer, bytesRead } = await file.read(Buffer.allocUnsafe(size), 0, size, offset);
    if (bytesRead === 0) return;
    yield buffer.subarray(0, bytesRead);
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
