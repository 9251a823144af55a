/**
 * Tails a log file from an offset. Files are only ever opened to read, and never locked. The calls are synchronous:
 * this is the reader's own thread, and each asynchronous one would wait for a turn behind other logs.
 */
import { createHash, type Hash } from 'node:crypto';
import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { pacer } from './pace';
import { parseLog, type ParsedLog, type ParseOptions } from './parse-log';
import type { LogCursor } from './location';

const FINGERPRINT_BYTES = 256;
const FIRST_CHUNK_BYTES = 4 * 1024;
const MAX_CHUNK_BYTES = 32 * 1024;
const HASHED_CHUNK_BYTES = 256 * 1024;

export class LogFile {
  private constructor(private readonly descriptor: number) {}

  static async use<T>(path: string, work: (file: LogFile) => Promise<T>): Promise<T> {
    const descriptor = openSync(path, 'r');
    try {
      return await work(new LogFile(descriptor));
    } finally {
      closeSync(descriptor);
    }
  }

  get size(): number {
    return fstatSync(this.descriptor).size;
  }

  /** The cursor may be another format's file. Or dsh cut this one back, and has written past our offset since. */
  continues(cursor: LogCursor | undefined): boolean {
    return cursor !== undefined && cursor.fingerprint === this.fingerprint(cursor.offset);
  }

  async parse(options: ParseOptions): Promise<ParsedLog & { position: LogCursor }> {
    const parsed = await parseLog(this.chunks(options.from?.offset ?? 0), options);
    // A problem can sit inside a frame, where there is no offset to go on from.
    const fingerprint = parsed.problem ? undefined : this.fingerprint(parsed.position.offset);
    return { ...parsed, position: { ...parsed.position, fingerprint } };
  }

  /** Adds the bytes before `end` to `hash`. */
  async hashStart(hash: Hash, end: number): Promise<void> {
    const pace = pacer();
    const buffer = Buffer.allocUnsafe(Math.min(end, HASHED_CHUNK_BYTES));
    for (let offset = 0, length = end; length > 0 && offset < end; offset += length) {
      length = readSync(this.descriptor, buffer, 0, Math.min(buffer.length, end - offset), offset);
      hash.update(buffer.subarray(0, length));
      await pace();
    }
  }

  private async *chunks(start: number): AsyncGenerator<Uint8Array> {
    const pace = pacer();
    // Most reads are one header or one append, so chunks start small.
    for (let offset = start, size = FIRST_CHUNK_BYTES; ; size = Math.min(4 * size, MAX_CHUNK_BYTES)) {
      const chunk = this.read(offset, size);
      if (chunk.length === 0) return;
      await pace();
      yield chunk;
      offset += chunk.length;
    }
  }

  private read(offset: number, length: number): Buffer {
    const buffer = Buffer.allocUnsafe(length);
    return buffer.subarray(0, readSync(this.descriptor, buffer, 0, length, offset));
  }

  private fingerprint(offset: number): string {
    const length = Math.min(offset, FINGERPRINT_BYTES);
    const hash = createHash('sha256').update(this.read(offset - length, length));
    return `${fstatSync(this.descriptor).ino}:${hash.digest('base64')}`;
  }
}
