import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { folderWith } from '@/e2e/support/hub';
import { LARGE_TEAM, logText, recordedLogPath, recordedText, rowsText, taskRow } from '@/e2e/support/logs';
import { logReader } from '@/server/logs/reader';
import { FollowedLog } from './followed-log';

const follow = (path, reader = logReader) =>
  new FollowedLog(
    { key: path, path, location: { kind: 'file', path }, stamp: '', modifiedAt: 1 },
    reader,
    () => {},
  );
const savedOnWindows = async () =>
  `\ufeff${(await recordedText(LARGE_TEAM)).replaceAll('\n', '\r\n').trimEnd()}`;

test.each([
  ['zstd', async () => readFileSync(recordedLogPath(LARGE_TEAM)), 200],
  ['plain', () => recordedText(LARGE_TEAM), 100],
  ['plain, saved on Windows', savedOnWindows, 50],
])('any split of a %s log into appends folds to the same state as one read', async (_kind, load, numRuns) => {
  const bytes = Buffer.from(await load());
  const path = join(folderWith({ log: bytes }), 'log');
  const whole = follow(path);
  await whole.refresh();
  expect(whole.state.tasks.size).toBe(15);

  const cut = fc.oneof(fc.nat(bytes.length), fc.nat(400));
  await fc.assert(
    fc.asyncProperty(fc.array(cut, { maxLength: 30, size: 'max' }), async (cuts) => {
      writeFileSync(path, '');
      const log = follow(path);
      let written = 0;
      for (const end of [...cuts.sort((a, b) => a - b), bytes.length]) {
        appendFileSync(path, bytes.subarray(written, end));
        written = end;
        await log.refresh();
        expect(log.problem).toBeUndefined();
      }
      expect(log.state).toEqual(whole.state);
      expect(log.tornAt).toBeUndefined();
    }),
    { seed: 3, numRuns, unbiased: true },
  );
});

test('a small log folds the same when it arrives one byte at a time', async () => {
  const bytes = Buffer.from(
    `\ufeff${logText({ id: 'root' }, [taskRow('root', 1, { subject: '任务 🙂' }), taskRow('root', 2)])}`,
  );
  const path = join(folderWith({ log: '' }), 'log');
  const log = follow(path);
  for (const byte of bytes) {
    appendFileSync(path, Buffer.from([byte]));
    await log.refresh();
    expect(log.problem).toBeUndefined();
  }
  expect([...log.state.tasks.values()].map(({ subject }) => subject)).toEqual(['任务 🙂', 'Task 2']);
});

test('an append is read by itself, and a log that was cut back and written again is read afresh', async () => {
  const start = logText({ id: 'root' }, [taskRow('root', 1)]);
  const path = join(folderWith({ log: start }), 'log');
  const reads = [];
  const log = follow(path, {
    foldLog: (request) =>
      logReader
        .foldLog(request)
        .then((read) => (reads.push(read.continued ? read.events.length : 'all'), read)),
  });
  await log.refresh();
  appendFileSync(path, rowsText([taskRow('root', 2, { subject: 'Lost' })], 1));
  await log.refresh();
  writeFileSync(path, start + rowsText([taskRow('root', 2, { subject: 'Kept' }), taskRow('root', 3)], 1));
  await log.refresh();
  expect(reads).toEqual(['all', 1, 'all']);
  expect([...log.state.tasks.values()].map(({ subject }) => subject)).toEqual(['Task 1', 'Kept', 'Task 3']);
});
