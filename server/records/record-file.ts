/**
 * A file of JSON records that is only ever appended to, perhaps by several dashboards at once. Each append is on
 * disk before it resolves.
 */
import { mkdir, open, readFile, type FileHandle } from 'node:fs/promises';
import { dirname } from 'node:path';
import type { z } from 'zod';
import { codeOf, messageOf } from '@/lib/errors';
import { phrase, WordedError } from '@/lib/i18n/translate';
import { parseJson } from '@/server/parse-json';

/** The `code` of the error from an append that failed. Its message is for the user. */
export const DATA_UNWRITABLE = 'DATA_UNWRITABLE';

export class RecordFile<T> {
  constructor(
    readonly path: string,
    private readonly schema: z.ZodType<T>,
  ) {}

  async append(record: T): Promise<void> {
    try {
      await this.appendLine(JSON.stringify(record));
    } catch (cause) {
      const words = phrase(
        '{path} cannot be written ({cause}). Free some space or make it writable, or start the dashboard with another --data-dir.',
        { path: this.path, cause: messageOf(cause) },
      );
      throw Object.assign(new WordedError(words, { cause }), { code: DATA_UNWRITABLE });
    }
  }

  /** Passes over torn lines, and over records that only a later version can read. */
  async readAll(): Promise<T[]> {
    try {
      const text = await readFile(this.path, 'utf8');
      return text.split('\n').flatMap((line) => parseJson(line, this.schema) ?? []);
    } catch (error) {
      if (codeOf(error) === 'ENOENT') return [];
      throw error;
    }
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
  const start = Math.max(0, offset - 1);
  const length = Math.max(0, (await file.stat()).size - start);
  const { buffer, bytesRead } = await file.read(Buffer.alloc(length), 0, length, start);
  return (offset === 0 ? '\n' : '') + buffer.toString('utf8', 0, bytesRead);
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
