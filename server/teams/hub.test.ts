/** Following a home with no bridge. */
import { appendFileSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith, hubOn } from '@/e2e/support/hub';
import { childLog, logText, memberRow, rowsText, taskRow, writeFiles } from '@/e2e/support/logs';
import { logReader } from '@/server/logs/reader';
import { TeamFeeds } from './team-feeds';
import { TeamListing } from './team-listing';

const LOG = 'sessions/--app--/root/session.v3.jsonl';
const withTasks = (count, header = {}) =>
  logText(
    { id: 'root', version: 3, ...header },
    Array.from({ length: count }, (_, index) => taskRow('root', index + 1)),
  );

async function following(files) {
  const home = folderWith(files);
  const hub = await hubOn([home], { follow: true });
  const feed = await new TeamFeeds(hub).of('root');
  const seen = () => {
    const { tasks, warnings } = feed.since()[0].data.team;
    return [tasks.length, ...warnings.map(({ code }) => code)];
  };
  return { home, log: join(home, LOG), seen };
}

test('a Team appears in a home that had no sessions folder at the start', async () => {
  const home = folderWith();
  const hub = await hubOn([home], { follow: true });
  const listing = new TeamListing(hub);
  expect(listing.current()).toMatchObject({ teams: [], warnings: [] });
  writeFiles(home, { [LOG]: withTasks(1) });
  await expect.poll(() => listing.current().teams).toMatchObject([{ id: 'root', taskCounts: { ready: 1 } }]);
});

test('a file of a higher format takes over when it appears, and the old one no longer counts', async () => {
  const { home, log, seen } = await following({ [LOG]: withTasks(1) });
  const newer = join(home, LOG.replace('v3', 'v4'));
  writeFileSync(newer, withTasks(3, { version: 4 }));
  await expect.poll(seen).toEqual([3]);
  writeFileSync(log, withTasks(9));
  appendFileSync(newer, rowsText([taskRow('root', 4)], 3));
  await expect.poll(seen).toEqual([4]);
});

test('the stale file of a lower format is not fallen back to when the current one goes', async () => {
  const newer = LOG.replace('v3', 'v4');
  const { home, seen } = await following({ [LOG]: withTasks(1), [newer]: withTasks(3, { version: 4 }) });
  rmSync(join(home, newer));
  await expect.poll(seen).toEqual([3, 'LOG_VANISHED']);
});

test('a log that shrinks is flagged until it has grown back', async () => {
  const { log, seen } = await following({ [LOG]: withTasks(3) });
  writeFileSync(log, withTasks(1));
  await expect.poll(seen).toEqual([1, 'LOG_SHRANK']);
  writeFileSync(log, withTasks(4));
  await expect.poll(seen).toEqual([4]);
  writeFileSync(log, '');
  await expect.poll(seen).toEqual([4, 'LOG_SHRANK']);
  writeFileSync(log, withTasks(4));
  await expect.poll(seen).toEqual([4]);
});

test('a log that vanishes keeps its board, and is flagged until it is back', async () => {
  const { home, seen } = await following({ [LOG]: withTasks(2) });
  rmSync(join(home, 'sessions'), { recursive: true });
  await expect.poll(seen).toEqual([2, 'LOG_VANISHED']);
  writeFiles(home, { [LOG]: withTasks(3) });
  await expect.poll(seen).toEqual([3]);
});

test('a log that stays torn is flagged, and recovers when it is completed', async () => {
  const { log, seen } = await following({ [LOG]: withTasks(1) });
  const row = rowsText([taskRow('root', 2)], 1);
  appendFileSync(log, row.slice(0, 30));
  utimesSync(log, 1, 1);
  await expect.poll(seen).toEqual([1, 'LOG_TORN']);
  appendFileSync(log, row.slice(30));
  await expect.poll(seen).toEqual([2]);
});

test('a teammate’s log is read past its header only once its Team is opened', async () => {
  const home = folderWith({
    [LOG]: logText({ id: 'root' }, [memberRow('root', 'a', 'ada')]),
    'sessions/--app--/a/session.v4.jsonl': childLog('a', 'root', [['turn/start', {}]]),
  });
  const sessionsWithEvents = [];
  async function foldLog(request) {
    const read = await logReader.foldLog(request);
    if (read.position.nextSeq > 0) sessionsWithEvents.push(read.position.header.id);
    return read;
  }
  const hub = await hubOn([home], { reader: { ...logReader, foldLog } });
  expect(new TeamListing(hub).current().teams).toMatchObject([{ teammateCount: 1 }]);
  expect(sessionsWithEvents).toEqual(['root']);
  await hub.open('root');
  expect(sessionsWithEvents).toEqual(['root', 'a']);
});
