import { appendFileSync, renameSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import * as z from 'zod';
import { folderWith } from '@/e2e/support/hub';
import { FollowedRecords } from './followed-records';
import { RecordFile } from './record-file';

const lines = (...texts) => texts.map((text) => `${JSON.stringify({ text })}\n`).join('');

function following(content) {
  const path = join(folderWith({ 'records.jsonl': content }), 'records.jsonl');
  const [parsed, held] = [[], []];
  const schema = z.object({ text: z.string().refine((text) => parsed.push(text)) });
  const followed = new FollowedRecords(new RecordFile(path, schema), {
    clear: () => held.splice(0),
    add: ({ text }) => held.push(text),
  });
  return { path, parsed, read: () => followed.read().then(() => held) };
}

test('each record is parsed once, wherever in its bytes a read finds the file’s end', async () => {
  const { path, parsed, read } = following('');
  for (const byte of Buffer.from(`\ufeff${lines('一', '🙂')}{"torn\n${lines('three')}`)) {
    appendFileSync(path, Buffer.of(byte));
    await read();
  }
  expect(await read()).toEqual(['一', '🙂', 'three']);
  expect(parsed).toEqual(['一', '🙂', 'three']);
});

test.each([
  ['cut', (path) => writeFileSync(path, lines('a')), ['a']],
  ['edited', (path) => (writeFileSync(path, lines('a', 'x')), utimesSync(path, 1, 1)), ['a', 'x']],
  ['rewritten longer', (path) => writeFileSync(path, lines('x', 'b', 'c')), ['x', 'b', 'c']],
  [
    'replaced',
    (path) => (writeFileSync(`${path}~`, lines('x', 'y')), renameSync(`${path}~`, path)),
    ['x', 'y'],
  ],
  ['deleted', (path) => rmSync(path), []],
])('a file that is %s is read again from its start', async (_how, change, expected) => {
  const { path, read } = following(lines('a', 'b'));
  await read();
  change(path);
  expect(await read()).toEqual(expected);
});
