/** What the server tells of, and whom, with no page asking. */
import { appendFileSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { callersOn } from '@/e2e/support/callers';
import { changesOf, folderWith, hubOn } from '@/e2e/support/hub';
import { childLog, logText, memberRow, rowsText, taskRow, writeFiles } from '@/e2e/support/logs';
import { TeamScript } from '@/e2e/support/team-script';
import { specOfPath } from '@/server/sources/source-spec';
import { FEED_LINGER_MS, TeamFeeds } from './team-feeds';
import { TeamListing } from './team-listing';

const pathOf = (id) => `sessions/--app--/${id}/session.v4.jsonl`;
const said = (text) => ({
  id: text,
  source: { kind: 'agent-message', senderSessionId: 'lead' },
  content: [{ type: 'text', text }],
});

/** A watched Team with a neighbour. `after` plays a step, and returns the topics that it made stale. */
async function watched() {
  const team = new TeamScript();
  team.neighbour('beside');
  team.create();
  for (const agent of ['ada', 'beside']) team.log(agent, ['turn/start', {}]);
  const folder = team.appendTo(folderWith());
  const hub = await hubOn([], { records: team.records });
  const source = await hub.add(await specOfPath(folder));
  const feed = await new TeamFeeds(hub).of('lead');
  async function after(step) {
    const { id } = feed.current();
    await step();
    team.appendTo(folder);
    await source.scan();
    return [...new Set(feed.since(id).flatMap(({ data }) => data.stale))].sort();
  }
  return { team, folder, after };
}

test('each change makes stale what rests on it, and nothing else', async () => {
  const { team, folder, after } = await watched();
  const { journal, settings, verdicts } = team.records;
  const verdict = { taskId: 'task-1', revision: 1, decision: 'accepted', reviewer: 'x', note: '' };
  const elsewhere = logText({ id: 'far', cwd: '/srv/other' }, [taskRow('far', 1)]);
  const note = (teamId) => journal.begin(teamId, { kind: 'enable-team' }).then(() => journal.load());

  expect(await after(() => undefined)).toEqual([]);
  expect(await after(() => team.write('ada', 'a.js'))).toEqual(['audit']);
  expect(await after(() => team.log('ada', ['user/message', said('Hello')]))).toEqual(['audit', 'messages']);
  expect(await after(() => team.tool('beside', 'read', {}))).toEqual(['neighbours']);
  expect(await after(() => team.write('beside', 'a.js'))).toEqual(['audit', 'neighbours']);
  const editByPattern = () => team.run('beside', 'find . -name "*.js" | xargs sed -i s/a/b/');
  expect(await after(editByPattern)).toEqual(['audit', 'neighbours']);
  expect(await after(() => team.tool('beside', 'read', {}))).toEqual(['neighbours']);
  expect(await after(() => team.act('ada', 'claim', 1))).toEqual(['audit', 'neighbours']);
  const archive = { 'storages/workspace.json': '{"global":{"archivedSessionIds":["beside"]}}' };
  expect(await after(() => writeFiles(folder, archive))).toEqual(['audit', 'neighbours']);
  expect(await after(() => settings.snooze('far', 'key', 1))).toEqual([]);
  expect(await after(() => writeFiles(folder, { [pathOf('far')]: elsewhere }))).toEqual([]);
  expect(await after(() => settings.setChecks(['./verify']))).toEqual(['audit']);
  expect(await after(() => verdicts.add('lead', { verdicts: [verdict] }))).toEqual(['audit']);
  expect(await after(() => note('lead'))).toEqual(['audit', 'messages', 'neighbours']);
  expect(await after(() => Promise.all([verdicts.add('far', { verdicts: [verdict] }), note('far')]))).toEqual(
    [],
  );
});

test('a link to one Team hears neither of its neighbours nor of other Teams', async () => {
  const team = new TeamScript();
  team.neighbour('beside');
  team.create();
  for (const agent of ['ada', 'beside']) team.log(agent, ['turn/start', {}]);
  const folder = team.appendTo(folderWith());
  const { lead, guest } = await callersOn(folder, team.records);
  const { id: lastEventId } = await lead.team.record({ teamId: 'lead' });
  const versions = () => Promise.all([lead, guest].map(async (api) => (await api.teams.list()).version));
  const before = await versions();

  team.tool('beside', 'read', {});
  writeFiles(team.appendTo(folder), {
    [pathOf('far')]: logText({ id: 'far', cwd: '/far' }, [taskRow('far', 1)]),
  });
  // Asking for a Team that is not known yet starts a scan.
  await lead.team.record({ teamId: 'far' });
  const position = { teamId: 'lead', lastEventId };
  expect(await lead.team.poll(position)).toMatchObject([
    { data: { stale: expect.arrayContaining(['neighbours']) } },
  ]);
  expect(await guest.team.poll(position)).toEqual([]);
  expect(await versions()).toEqual([expect.not.stringMatching(before[0]), before[1]]);
});

test('a request for the list that waits is answered by the change', async () => {
  const team = new TeamScript();
  team.create();
  const { lead } = await callersOn(team.save(), team.records);
  const { version } = await lead.teams.list();
  expect(await lead.teams.poll({ version })).toBeNull();
  const waiting = lead.teams.poll({ version, wait: true });
  await team.records.settings.setThresholds({ quiet: 7 });
  expect(await waiting).toMatchObject({ teams: [{ thresholds: { quiet: 7 } }] });
});

test('with no page open, a teammate’s failure comes to attention, and leaves it once the Team has long stopped', async () => {
  vi.useFakeTimers({ toFake: ['Date'], now: 10_000 });
  onTestFinished(() => vi.useRealTimers());
  const held = taskRow('root', 1, { status: 'in_progress', ownerId: 'a' });
  const home = folderWith({
    [pathOf('root')]: logText({ id: 'root' }, [memberRow('root', 'a', 'ada'), held]),
    [pathOf('a')]: childLog('a', 'root', [['turn/start', {}]]),
  });
  const hub = await hubOn([home], { follow: true });
  const listing = new TeamListing(hub);
  const changes = changesOf(hub);
  const told = () => changes.filter(({ topics }) => topics.includes('attention'));
  const kinds = () => listing.attentionOf('root').map(({ kind }) => kind);

  const failure = ['turn/end', { reason: { kind: 'error', error: { message: 'Out of credit' } } }];
  appendFileSync(join(home, pathOf('a')), rowsText([failure], 1));
  await expect.poll(kinds).toEqual(['owner-failed']);
  vi.setSystemTime(2 * 864e5);
  await expect.poll(kinds).toEqual([]);
  expect(told()).toEqual([1, 2].map(() => ({ teamId: 'root', topics: ['attention'] })));
});

test('an old Team is followed closely while anyone watches it, and no longer', async () => {
  vi.useFakeTimers({ toFake: ['Date'] });
  onTestFinished(() => vi.useRealTimers());
  const home = folderWith({ [pathOf('old')]: logText({ id: 'old' }, [taskRow('old', 1)]) });
  utimesSync(join(home, pathOf('old')), 1, 1);
  const hub = await hubOn([], { follow: true });
  const source = await hub.add(await specOfPath(home));
  const feeds = new TeamFeeds(hub);
  async function watchesLater() {
    vi.setSystemTime(Date.now() + FEED_LINGER_MS + 1);
    feeds.dropUnwatched();
    await source.scan();
    const { polled, watchers } = source.watcher;
    return [...polled.keys(), ...watchers.keys()].filter((path) => path.endsWith('old')).length;
  }

  expect(await watchesLater()).toBe(0);
  const updates = (await feeds.of('old')).follow();
  await updates.next();
  expect(await watchesLater()).toBe(2);
  await updates.return();
  expect(await watchesLater()).toBe(0);
});
