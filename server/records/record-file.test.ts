import { appendFileSync, chmodSync, statSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import * as z from 'zod';
import { folderWith } from '@/e2e/support/hub';
import { RecordFile } from './record-file';

const schema = z.object({ text: z.string() });

test('writers that append at once lose nothing, and store nothing twice', async () => {
  const path = join(folderWith(), 'new', 'records.jsonl');
  const texts = Array.from({ length: 24 }, (_, index) => `记录 ${index} ${'x'.repeat(index * 200)}`);
  await Promise.all(texts.map((text) => new RecordFile(path, schema).append({ text })));
  const { records: stored } = await new RecordFile(path, schema).read();
  expect(stored.map(({ text }) => text).sort()).toEqual(texts.sort());
});

test('half a line that another writer leaves just before ours does not swallow it', async () => {
  const path = join(folderWith({ 'records.jsonl': '{"text":"old"}\n' }), 'records.jsonl');
  const handle = await open(path);
  await handle.close();
  const append = vi.spyOn(Object.getPrototypeOf(handle), 'appendFile');
  onTestFinished(() => append.mockRestore());
  append.mockImplementationOnce((line) => appendFileSync(path, `{"text":"to${line}`));

  const file = new RecordFile(path, schema);
  await file.append({ text: 'new' });
  expect((await file.read()).records).toEqual([{ text: 'old' }, { text: 'new' }]);
});

test('only the user can read the file, even if it was restored with a wider mode', async () => {
  const path = join(folderWith(), 'new', 'records.jsonl');
  const modeOf = (name) => statSync(name).mode & 0o777;
  const file = new RecordFile(path, schema);
  await file.append({ text: 'first' });
  expect([modeOf(dirname(path)), modeOf(path)]).toEqual([0o700, 0o600]);
  chmodSync(path, 0o664);
  await file.append({ text: 'second' });
  expect(modeOf(path)).toBe(0o600);
});
