/**
 * A file of JSON records that is only ever appended to, perhaps by several dashboards at once. Each append is on
 * disk before it resolves.
 */
import type { Stats } from 'node:fs';
import { mkdir, open, stat, type FileHandle } from 'node:fs/promises';
import { dirname } from 'node:path';
import { isDeepEqual } from 'remeda';
import type { z } from 'zod';
import { codeOf, messageOf } from '@/lib/errors';
import { phrase, WordedError } from '@/lib/i18n/translate';
import { parseJson } from '@/server/parse-json';

/** The `code` of the error from an append that failed. Its message is for the user. */
export const DATA_UNWRITABLE = 'DATA_UNWRITABLE';

export function unwritable(path: string, cause: unknown): Error {
  const words = phrase(
    '{path} cannot be written ({cause}). Free some space or make it writable, or start the dashboard with another --data-dir.',
    { path, cause: messageOf(cause) },
  );
  return Object.assign(new WordedError(words, { cause }), { code: DATA_UNWRITABLE });
}

/** Where a read stopped. */
export interface RecordCursor {
  offset: number;
  /** The bytes before `offset`, which tell a file that has grown from one that was rewritten. */
  tail: Buffer;
  seen: Pick<Stats, 'ino' | 'size' | 'mtimeMs'>;
}

export interface RecordRead<T> {
  records: T[];
  /** Missing if the file is. */
  cursor?: RecordCursor;
  /** True when `records` follow the cursor that was given, and false when they start the file again. */
  continued: boolean;
}

const TAIL_BYTES = 256;

export class RecordFile<T> {
  constructor(
    readonly path: string,
    private readonly schema: z.ZodType<T>,
  ) {}

  async append(record: T): Promise<void> {
    try {
      await this.appendLine(JSON.stringify(record));
    } catch (cause) {
      throw unwritable(this.path, cause);
    }
  }

  /** Passes over torn lines, and over records that only a later version can read. */
  async read(from?: RecordCursor): Promise<RecordRead<T>> {
    try {
      const { ino, size, mtimeMs } = await stat(this.path);
      const seen = { ino, size, mtimeMs };
      if (from && isDeepEqual(seen, from.seen)) return { records: [], cursor: from, continued: true };
      const hasGrown = from?.seen.ino === ino && size > from.seen.size;
      const file = await open(this.path, 'r');
      return await this.readOn(file, seen, hasGrown ? from : undefined).finally(() => file.close());
    } catch (error) {
      if (codeOf(error) === 'ENOENT') return { records: [], continued: false };
      throw error;
    }
  }

  private async readOn(
    file: FileHandle,
    seen: RecordCursor['seen'],
    from?: RecordCursor,
  ): Promise<RecordRead<T>> {
    const known = from?.tail.length ?? 0;
    const start = (from?.offset ?? 0) - known;
    const bytes = await bytesOf(file, start, seen.size);
    if (from && !bytes.subarray(0, known).equals(from.tail)) return this.readOn(file, seen);

    const lines = bytes.toString('utf8', known).split('\n');
    const parsed = lines.map((line) => parseJson(line, this.schema));
    // A last line that is no record yet may still be being written, so the next read starts with it.
    const end = parsed.at(-1) === undefined ? Math.max(known, bytes.lastIndexOf('\n') + 1) : bytes.length;
    const tail = Buffer.from(bytes.subarray(Math.max(0, end - TAIL_BYTES), end));
    return {
      records: parsed.filter((record) => record !== undefined),
      cursor: { offset: start + end, tail, seen },
      continued: from !== undefined,
    };
  }

  private async appendLine(line: string): Promise<void> {
    await mkdir(dirname(this.path), { recursive: true, mode: 0o700 });
    const file = await open(this.path, 'a+', 0o600);
    try {
      const { size, mode } = await file.stat();
      // A record can hold a secret, and a copy or a restore can widen the mode. Some file systems have none to set.
      if (mode & 0o077) await file.chmod(0o600).catch(() => undefined);
      // A crash or a full disk can leave half a line, which must not swallow this record.
      const separator = (await textFrom(file, size)).endsWith('\n') ? '' : '\n';
      await file.appendFile(`${separator}${line}\n`);
      // There is no lock, so another writer may have left its half line since we looked.
      if (!(await textFrom(file, size)).includes(`\n${line}\n`)) await file.appendFile(`\n${line}\n`);
      await file.datasync();
      if (size === 0) await syncFolder(dirname(this.path));
    } finally {
      await file.close();
    }
  }
}

/** The text from `offset` on, with the character before it. The start of the file counts as a line break. */
async function textFrom(file: FileHandle, offset: number): Promise<string> {
  const bytes = await bytesOf(file, Math.max(0, offset - 1), (await file.stat()).size);
  return (offset === 0 ? '\n' : '') + bytes.toString();
}

async function bytesOf(file: FileHandle, start: number, end: number): Promise<Buffer> {
  const length = Math.max(0, end - start);
  const { buffer, bytesRead } = await file.read(Buffer.alloc(length), 0, length, start);
  return buffer.subarray(0, bytesRead);
}

/** A new file survives a power cut only once its folder's entry does. */
async function syncFolder(path: string): Promise<void> {
  try {
    const folder = await open(path, 'r');
    await folder.sync().finally(() => folder.close());
  } catch {
    // Windows and some network file systems cannot sync a folder.
  }
}
