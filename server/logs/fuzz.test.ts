/** Damaged input must end in an answer: a prefix of the true events, and a named problem. */
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { folderWith, statusOf } from '@/e2e/support/hub';
import {
  childLog,
  logText,
  memberRow,
  recordedLogPath,
  SMALL_TEAM,
  taskRow,
  zipOf,
} from '@/e2e/support/logs';
import { parseLog } from './parse-log';
import { LogError } from './problem';
import { scanFrame, ZSTD_MAGIC } from './zstd-frames';

const edits = fc.array(
  fc.record({
    at: fc.nat(),
    remove: fc.oneof(fc.nat(2), fc.nat(5000)),
    insert: fc.uint8Array({ maxLength: 3 }),
    overwrite: fc.boolean(),
  }),
  { minLength: 1, maxLength: 3 },
);
const mutate = (original, changes) =>
  changes.reduce((bytes, { at, remove, insert, overwrite }) => {
    const start = at % (bytes.length + 1);
    return Buffer.concat([
      bytes.subarray(0, start),
      insert,
      bytes.subarray(start + (overwrite ? insert.length : remove)),
    ]);
  }, Buffer.from(original));
const lead = logText({ id: 'root' }, [
  memberRow('root', 'c', 'ada'),
  taskRow('root', 1, { subject: '任务' }),
  taskRow('root', 2, { blockedBy: ['task-1'] }),
]);
const runs = (numRuns) => ({ seed: 7, numRuns, unbiased: true });

test('the frame scanner stays inside any bytes, or says that they are damaged', () => {
  fc.assert(
    fc.property(fc.uint8Array({ maxLength: 40 }), (rest) => {
      const bytes = Buffer.concat([ZSTD_MAGIC, rest]);
      let frame;
      try {
        frame = scanFrame(bytes, 0);
      } catch (error) {
        return void expect(error).toBeInstanceOf(LogError);
      }
      expect(frame?.end ?? 0).toBeLessThanOrEqual(bytes.length);
    }),
    { seed: 7, numRuns: 20_000 },
  );
});

test('a damaged zstd log gives only a prefix of its true events', async () => {
  const original = readFileSync(recordedLogPath(SMALL_TEAM));
  const { events: truth } = await parseLog([original]);
  await fc.assert(
    fc.asyncProperty(edits, async (changes) => {
      const { events, problem } = await parseLog([mutate(original, changes)]);
      expect(events).toEqual(truth.slice(0, events.length));
      expect(problem?.code).not.toBe('LOG_UNREADABLE');
    }),
    runs(1000),
  );
});

test.each([
  ['plain log', async () => lead],
  ['ZIP', () => zipOf({ 'session.v4.jsonl': lead, 'subagents/c/session.v4.jsonl': childLog('c', 'root') })],
])('a damaged %s gives a Team or a warning, or is a shorter log', async (_what, make) => {
  const original = await make();
  const file = join(folderWith(), 'input');
  await fc.assert(
    fc.asyncProperty(edits, async (changes) => {
      const damaged = mutate(original, changes);
      writeFileSync(file, damaged);
      const { teams, warnings } = await statusOf(file);
      const stillHasHeader = (await parseLog([damaged])).position.header !== undefined;
      expect(teams.length + warnings.length > 0 || stillHasHeader).toBe(true);
      expect(warnings.map(({ message }) => message).join()).not.toMatch(/undefined|Cannot read prop/);
    }),
    runs(1000),
  );
});
