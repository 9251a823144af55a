import { appendFileSync, mkdirSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { folderWith, hubOn } from '@/e2e/support/hub';
import { logText, rowsText, taskRow, writeFiles } from '@/e2e/support/logs';
import { logReader } from '@/server/logs/reader';
import { TeamFeeds } from '@/server/teams/team-feeds';
import { specOfPath } from './source-spec';

// The periodic scan would hide whatever the watcher misses.
vi.mock('@/server/repeat', () => ({ repeat() {} }));

test('the watcher alone finds a log that is written into a folder which was empty when it was listed', async () => {
  const home = folderWith();
  mkdirSync(join(home, 'sessions/--a--/early'), { recursive: true });
  const hub = await hubOn([home], { follow: true });
  for (const id of ['late', 'early']) {
    writeFiles(home, { [`sessions/--a--/${id}/session.v4.jsonl`]: logText({ id }, [taskRow(id, 1)]) });
    await expect.poll(() => hub.teamIds()).toContain(id);
  }
});

test('an old log is watched once its Team is opened', async () => {
  const home = folderWith({
    'sessions/--a--/old/session.v4.jsonl': logText({ id: 'old' }, [taskRow('old', 1)]),
  });
  const log = join(home, 'sessions/--a--/old/session.v4.jsonl');
  utimesSync(log, 1, 1);
  const hub = await hubOn([home], { follow: true });
  await new TeamFeeds(hub).of('old');
  // The listings that follow a start may find the first append, but not them all.
  for (const count of [2, 3, 4]) {
    appendFileSync(log, rowsText([taskRow('old', count)], count - 1));
    utimesSync(log, 1, 1);
    await expect.poll(() => hub.assemble('old').record.tasks).toHaveLength(count);
  }
});

test('a Team whose first read the watcher has begun is waited for', async () => {
  const home = folderWith();
  mkdirSync(join(home, 'sessions/--a--'), { recursive: true });
  const read = vi.fn(logReader.foldLog);
  const hub = await hubOn([], { follow: true, reader: { ...logReader, foldLog: read } });
  const source = await hub.add(await specOfPath(home));
  // The read ends only after a later scan has found nothing new.
  let release;
  const released = new Promise((resolve) => (release = resolve));
  read.mockImplementation((request) => released.then(() => logReader.foldLog(request)));
  writeFiles(home, { 'sessions/--a--/new/session.v4.jsonl': logText({ id: 'new' }, [taskRow('new', 1)]) });
  await expect.poll(() => read).toHaveBeenCalled();
  const opened = hub.open('new');
  for (let scans = 0; scans < 3; scans += 1) await source.scan();
  release();
  expect((await opened)?.record.id).toBe('new');
});

test.each([
  [3, 2000],
  [400, 10_000],
])('a home of %i folders is scanned again after %i ms', async (count, pauseMs) => {
  const home = folderWith({ 'sessions/--a--/one/session.v4.jsonl': logText({ id: 'one' }, []) });
  const source = await (await hubOn([])).add(await specOfPath(home));
  for (let index = 3; index < count; index += 1) mkdirSync(join(home, `sessions/--a--/${index}`));
  await source.scan();
  expect(source.scanPauseMs).toBe(pauseMs);
});
