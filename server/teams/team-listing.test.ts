/** The Teams list: what it shows during the first scan, and that keeping its rows hides no change. */
import { appendFileSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { folderWith, hubOn } from '@/e2e/support/hub';
import { childLog, logText, memberRow, rowsText, taskRow, writeFiles } from '@/e2e/support/logs';
import { logReader } from '@/server/logs/reader';
import { Records } from '@/server/records/records';
import { specOfPath } from '@/server/sources/source-spec';
import { TeamFeeds } from './team-feeds';
import { TeamListing } from './team-listing';

// Each test scans when it means to.
vi.mock('@/server/repeat', () => ({ repeat() {} }));

const pathOf = (id) => `sessions/--app--/${id}/session.v4.jsonl`;
const lead = (id, rows = [], header = {}) => logText({ id, ...header }, [taskRow(id, 1), ...rows]);

/** Twenty Teams, of which team-0 is the newest. Only the logs that `isReadable` allows are read before `release`. */
async function scanning(isReadable, files = {}) {
  const ids = Array.from({ length: 20 }, (_, index) => `team-${index}`);
  const home = folderWith({ ...Object.fromEntries(ids.map((id) => [pathOf(id), lead(id)])), ...files });
  for (const path of Object.keys(files)) utimesSync(join(home, path), 1, 1);
  ids.forEach((id, index) => utimesSync(join(home, pathOf(id)), 100 - index, 100 - index));
  let release;
  const released = new Promise((resolve) => (release = resolve));
  async function foldLog(request) {
    if (!isReadable(request.location.path)) await released;
    return logReader.foldLog(request);
  }
  const hub = await hubOn([], { reader: { ...logReader, foldLog } });
  void hub.add(await specOfPath(home));
  return { hub, listing: new TeamListing(hub), release };
}

test('the first scan reads the newest first, and says how far it is', async () => {
  const { hub, listing, release } = await scanning((path) => /team-[0-2]\b/.test(path));
  await expect.poll(() => listing.current().progress).toEqual({ read: 3, found: 20 });
  expect(listing.current()).toMatchObject({
    scanning: true,
    teams: [0, 1, 2].map((n) => ({ id: `team-${n}` })),
  });
  release();
  await hub.scanned();
  expect(listing.current()).toMatchObject({ scanning: false, progress: { read: 20 }, sessionCount: 20 });
});

test('a Team opens, with its teammates, while the first scan is still under way', async () => {
  const { hub, listing } = await scanning((path) => !path.includes('team-1') && !path.includes('team-2'), {
    [pathOf('old')]: lead('old', [memberRow('old', 'a', 'ada')]),
    [pathOf('a')]: childLog('a', 'old', [['turn/start', {}]]),
  });
  const { record } = await hub.open('old');
  expect(record).toMatchObject({ warnings: [], members: [{}, { lastTurn: { outcome: 'open' } }] });
  expect(listing.current().scanning).toBe(true);
});

test('a Team whose teammate is in a folder of another name waits for the scan', async () => {
  const { hub, release } = await scanning((path) => path.includes('oldest'), {
    [pathOf('oldest')]: lead('oldest', [memberRow('oldest', 'a', 'ada')]),
    [pathOf('renamed')]: childLog('a', 'oldest'),
  });
  const opened = hub.open('oldest');
  await expect.poll(() => hub.assemble('oldest')).toBeDefined();
  release();
  expect((await opened).record.warnings).toEqual([]);
});

test('the list keeps its version until a log, the archive, a setting or the time changes it', async () => {
  vi.useFakeTimers({ toFake: ['Date'], now: 10_000 });
  onTestFinished(() => vi.useRealTimers());
  const home = folderWith({ [pathOf('root')]: lead('root') });
  const records = new Records(folderWith());
  const hub = await hubOn([], { records });
  const listing = new TeamListing(hub);
  const source = await hub.add(await specOfPath(home));
  let { version } = listing.current();
  async function expectChange(row) {
    await source.scan();
    expect(listing.current().teams).toMatchObject([row]);
    expect(listing.current().version).not.toBe(version);
    ({ version } = listing.current());
    await source.scan();
    expect(listing.current().version).toBe(version);
  }

  appendFileSync(join(home, pathOf('root')), rowsText([taskRow('root', 2)], 1));
  await expectChange({ taskCounts: { ready: 2 } });
  writeFiles(home, { [pathOf('a')]: childLog('a', 'root', [['turn/start', {}]], { createdAt: 5000 }) });
  await source.scan();
  listing.current();
  await hub.open('root');
  await expectChange({ updatedAt: 5000, stoppedWithOpen: undefined });
  vi.setSystemTime(2 * 864e5);
  await expectChange({ stoppedWithOpen: 2 });
  await records.settings.setThresholds({ abandoned: 10_000 });
  await expectChange({ stoppedWithOpen: undefined });
  writeFiles(home, { 'storages/workspace.json': '{"global":{"archivedSessionIds":["root"]}}' });
  await expectChange({ archived: true });
});

test('a request for changes counts on the row of a Team that stopped long ago', async () => {
  const records = new Records(folderWith());
  const listing = new TeamListing(
    await hubOn(
      [folderWith({ [pathOf('old')]: logText({ id: 'old' }, [taskRow('old', 1, { status: 'completed' })]) })],
      { records },
    ),
  );
  expect(listing.current().teams).toMatchObject([{ attentionCount: 0 }]);
  const verdict = { taskId: 'task-1', revision: 1, decision: 'changes-requested', reviewer: 'x', note: 'x' };
  await records.verdicts.add('old', { verdicts: [verdict] });
  expect(listing.current().teams).toMatchObject([{ attentionCount: 1 }]);
});

test('a board on screen follows a loose log, which has neither a watch nor a scan', async () => {
  const file = join(folderWith({ 'lead.jsonl': lead('root') }), 'lead.jsonl');
  const feed = await new TeamFeeds(await hubOn([file], { follow: true })).of('root');
  let tasks = 1;
  // The poll starts in the background, so the log grows until one change comes after that.
  await expect
    .poll(() => {
      appendFileSync(file, rowsText([taskRow('root', tasks + 1)], tasks++));
      return feed.current().record.tasks.length;
    })
    .toBeGreaterThan(1);
});
