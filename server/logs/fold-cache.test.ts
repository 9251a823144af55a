import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { folderWith } from '@/e2e/support/hub';
import { childLog, logText, recordedLogPath, SMALL_TEAM, taskRow } from '@/e2e/support/logs';
import { FoldCache } from './fold-cache';
import { logReader, readerWith } from './reader';
import { RowParser } from './row-parser';

const withTasks = (count) =>
  Buffer.from(
    logText(
      { id: 'root' },
      Array.from({ length: count }, (_, index) => taskRow('root', index + 1)),
    ),
  );

function setUp(files) {
  const folder = folderWith(files);
  const cache = join(folder, 'cache');
  const request = (name = 'log', location = {}) => ({
    location: { kind: 'file', path: join(folder, name), ...location },
  });
  /** Each call is a new start of the dashboard. */
  const restarted = ({ build = 'a', ...limits } = {}) =>
    readerWith({ cache: new FoldCache(cache, build, { minLogBytes: 0, ...limits }) });
  const entries = () =>
    existsSync(cache) && statSync(cache).isDirectory()
      ? readdirSync(cache).map((name) => join(cache, name))
      : [];
  return { folder, log: join(folder, 'log'), cache, request, restarted, entries };
}

async function rowsParsedBy(read) {
  const accept = vi.spyOn(RowParser.prototype, 'accept');
  onTestFinished(() => accept.mockRestore());
  accept.mockClear();
  await read();
  return accept.mock.calls.length;
}

test('after a restart only what was added is parsed, unless the build is another', async () => {
  const { log, request, restarted } = setUp({ log: withTasks(5) });
  const rows = (options) => rowsParsedBy(() => restarted(options).foldLog(request()));
  expect([await rows(), await rows()]).toEqual([6, 0]);
  writeFileSync(log, withTasks(7));
  expect([await rows(), await rows(), await rows({ build: 'b' })]).toEqual([2, 0, 8]);
});

test.each([
  ['plain', () => withTasks(40)],
  ['zstd', () => readFileSync(recordedLogPath(SMALL_TEAM))],
])('whatever happens to a %s log or to the cache, the answer is that of a full read', async (_kind, load) => {
  const original = load();
  const { log, cache, request, restarted, entries } = setUp({});
  const flipped = (bytes, at) => bytes.map((byte, index) => (index === at % bytes.length ? byte ^ 1 : byte));
  const eachEntry = (change) => entries().forEach((file) => statSync(file).isFile() && change(file));
  const mishaps = {
    'log has another length': (at) => writeFileSync(log, original.subarray(0, at % original.length)),
    'log is whole': () => writeFileSync(log, original),
    'log is edited, with its size and time kept': (at) => {
      const { atime, mtime } = statSync(log);
      writeFileSync(log, flipped(readFileSync(log), at));
      utimesSync(log, atime, mtime);
    },
    'entry is damaged': (at) => eachEntry((file) => writeFileSync(file, flipped(readFileSync(file), at))),
    'entry is cut short': (at) =>
      eachEntry((file) => writeFileSync(file, readFileSync(file).subarray(0, at % 3000))),
    'entry cannot be replaced': () => eachEntry((file) => (rmSync(file), mkdirSync(file))),
    'cache is deleted': () => rmSync(cache, { recursive: true, force: true }),
    'cache cannot be written': () => (
      rmSync(cache, { recursive: true, force: true }),
      writeFileSync(cache, '')
    ),
  };
  const story = fc.array(fc.tuple(fc.constantFrom(...Object.keys(mishaps)), fc.nat()), { maxLength: 5 });
  await fc.assert(
    fc.asyncProperty(story, async (steps) => {
      mishaps['cache is deleted']();
      for (const [mishap, at] of [['log is whole'], ...steps]) {
        mishaps[mishap](at);
        expect(await restarted().foldLog(request())).toEqual(await logReader.foldLog(request()));
      }
    }),
    { seed: 7, numRuns: 40, unbiased: true },
  );
});

test('a cached subagent is still read only to its header until it is wanted, and then from the cache', async () => {
  const { request, restarted } = setUp({ log: childLog('ada', 'root', [['turn/start', {}]]) });
  const whole = await restarted().foldLog(request());
  const reader = restarted();
  const { position: cursor, state } = await reader.foldLog({ ...request(), skipSubagent: true });
  expect([state.lastTurn, whole.state.lastTurn.outcome]).toEqual([undefined, 'open']);
  expect(await rowsParsedBy(() => reader.foldLog({ ...request(), cursor }))).toBe(0);
});

test.skipIf(process.platform === 'win32')('only the user can read the cache', async () => {
  const { cache, request, restarted, entries } = setUp({ log: withTasks(1) });
  await restarted().foldLog(request());
  expect([cache, ...entries()].map((path) => statSync(path).mode & 0o777)).toEqual([0o700, 0o600]);
});

test('short logs and dropped files are not cached', async () => {
  const { request, restarted, entries } = setUp({ log: withTasks(1) });
  await restarted({ minLogBytes: 10_000 }).foldLog(request());
  await restarted().foldLog(request('log', { temporary: true }));
  expect(entries()).toEqual([]);
});

test('the least recently used entries make room, and unused ones expire', async () => {
  const { request, restarted, entries } = setUp({ a: withTasks(9), b: withTasks(9), c: withTasks(9) });
  const age = (days) =>
    entries().forEach((file) => utimesSync(file, new Date(), new Date(Date.now() - days * 864e5)));
  await restarted().foldLog(request('a'));
  const reader = restarted({ maxBytes: 2.5 * statSync(entries()[0]).size });
  await reader.foldLog(request('b'));
  age(1);
  for (const name of ['a', 'c']) await reader.foldLog(request(name));
  expect(entries()).toHaveLength(2);
  expect(await rowsParsedBy(() => reader.foldLog(request('a')))).toBe(0);

  age(31);
  restarted();
  await expect.poll(entries).toEqual([]);
});
