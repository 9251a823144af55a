/** A file of JSON records that is only ever appended to. Each append is on disk before it resolves. */
import { mkdir, open, readFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import type { z } from 'zod';
import { codeOf } from '@/lib/errors';
import { parseJson } from '@/server/parse-json';

export class RecordFile<T> {
  constructor(
    readonly path: string,
    private readonly schema: z.ZodType<T>,
  ) {}

  async append(record: T): Promise<void> {
    await mkdir(dirname(this.path), { recursive: true, mode: 0o700 });
    const file = await open(this.path, 'a+', 0o600);
    try {
      const { size } = await file.stat();
      const { buffer } = await file.read(Buffer.from('\n'), 0, 1, Math.max(0, size - 1));
      // A crash can leave half a line, which must not swallow this record.
      const separator = buffer.toString() === '\n' ? '' : '\n';
      await file.appendFile(`${separator}${JSON.stringify(record)}\n`);
      await file.datasync();
    } finally {
      await file.close();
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
}
