/** Sessions that were started in another folder than the Team's. */
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { auditorOf, changesOf, folderWith, hubOn } from '@/e2e/support/hub';
import { taskRow } from '@/e2e/support/logs';
import { TeamScript } from '@/e2e/support/team-script';
import { concerns } from '@/server/changes';
import { DigestKeeper } from '@/server/review/digest-keeper';
import { specOfPath } from '@/server/sources/source-spec';
import { foreignClaims, neighboursOf } from './neighbours';

/** A Team at work on `src`, and a session called `other` that starts in `theirs`. */
function beside(theirs, ours = '/srv/app') {
  const team = new TeamScript(ours);
  team.time = Date.now();
  team.create({ writeScopes: ['src'] });
  team.act('ada', 'claim', 1);
  team.neighbour('other', theirs);
  return team;
}

async function seen(team) {
  const hub = await hubOn([team.appendTo(folderWith())]);
  const ours = await hub.open('lead');
  const { neighbours, total } = await neighboursOf(hub, ours, []);
  const { findings } = await auditorOf(hub, team.records).report(ours, { diffs: false });
  return {
    total,
    flagged: neighbours.flatMap(({ writes }) =>
      writes.flatMap(({ path, taskIds }) => (taskIds.length > 0 ? path : [])),
    ),
    found: findings.map(({ kind, path }) => `${kind} ${path}`),
    claims: foreignClaims(hub, ours).map(({ scope }) => scope),
  };
}
const QUIET = { total: 0, flagged: [], found: [], claims: [] };
const CAUGHT = { total: 1, flagged: ['src/a'], found: ['write-in-other-scope src/a'], claims: [] };

test.each([
  ['/srv/app', '/srv/app/src', 'a'],
  ['/srv/app', '/srv/app/docs/', '../src/a'],
  ['/srv/app', '/srv', 'app/src/a'],
  ['/srv/app', '/', '/srv/app/src/a'],
  ['/srv/app/.agents/worktrees/ours', '/srv/app', '.agents/worktrees/ours/src/a'],
  ['C:\\Work\\App', 'c:\\work\\app\\src', 'a'],
  ['C:\\Work\\App', 'C:\\', 'work\\APP\\src\\a'],
])('a Team in %s sees a session in %s write %s', async (ours, theirs, path) => {
  const team = beside(theirs, ours);
  team.write('other', path);
  expect(await seen(team)).toEqual(CAUGHT);
});

test.each([
  ['/srv/app', '/srv/app2', 'src/a'],
  ['/srv/app', '/srv/App/src', 'a'],
  ['/srv/app', '/srv', 'src/a'],
  ['/srv/app', '/srv', 'app2/src/a'],
  ['/srv/app', '/srv', 'app/.agents/worktrees/fix/src/a'],
  ['/srv/app', '/srv/app/.agents/worktrees/fix', 'src/a'],
  ['C:\\Work\\App', 'C:\\Work\\App2', 'src\\a'],
  ['C:\\Work\\App', 'D:\\', 'Work\\App\\src\\a'],
])('a Team in %s has no neighbour in %s that writes %s', async (ours, theirs, path) => {
  const team = beside(theirs, ours);
  team.write('ada', 'src/mine');
  team.write('other', path);
  team.run('other', 'git reset --hard');
  expect(await seen(team)).toEqual(QUIET);
});

test('a subfolder’s own src is not ours', async () => {
  const team = beside('/srv/app/tools');
  team.write('other', 'src/a');
  expect(await seen(team)).toEqual({ ...QUIET, total: 1 });
});

test.each([
  ['gitdir: /srv/app/.git/worktrees/fix\n', 0],
  ['gitdir: ../.git/modules/fix\n', 1],
])('a folder whose .git says %j holds %i neighbours', async (text, total) => {
  const ours = folderWith({ 'fix/.git': text });
  expect(await seen(beside(join(ours, 'fix', 'src'), ours))).toEqual({ ...QUIET, total });
});

test('a session above that moves its root to another project writes in that one', async () => {
  const team = beside('/srv');
  team.write('other', 'app/notes');
  team.log('other', ['workspace-root/change', { cwd: '/srv/app2' }]);
  team.write('other', 'src/a');
  expect(await seen(team)).toEqual({ ...QUIET, total: 1 });
});

test('a subagent’s write counts for the session above', async () => {
  const team = beside('/srv');
  team.subagent('helper', 'other', '/srv');
  team.write('helper', 'app/src/a');
  expect(await seen(team)).toEqual(CAUGHT);
});

test('a write from above stays a finding, however much the session writes elsewhere', async () => {
  const team = beside('/srv');
  team.write('other', 'app/src/a');
  for (let file = 0; file < 200; file += 1) team.write('other', `notes/${file}`);
  expect((await seen(team)).found).toEqual(CAUGHT.found);
});

test.each([
  ['/srv/app/src', 'git reset --hard', ['work-discarded src/mine']],
  ['/srv/app/vendor', 'git reset --hard', []],
  ['/srv', 'git reset --hard', []],
  ['/srv', 'cd app && git reset --hard', ['work-discarded src/mine']],
])('git in %s, as %s, reaches only what it is sure to', async (theirs, command, found) => {
  const team = beside(theirs);
  team.write('ada', 'src/mine');
  team.write('other', '/srv/app/notes');
  team.run('other', command);
  expect((await seen(team)).found).toEqual(found);
});

test.each([
  ['/srv/app/src', ['db'], ['src/db']],
  ['/srv/app/tools', ['src'], ['tools/src']],
  ['/srv', ['app/src/db', 'src', 'app2'], ['src/db']],
  ['/srv', ['app'], ['src']],
  ['/srv', ['src'], []],
])('a Team in %s that claims %j claims %j here', async (theirs, writeScopes, claims) => {
  const team = beside(theirs);
  team.log('other', taskRow('other', 1, { status: 'in_progress', ownerId: 'other', writeScopes }));
  team.write('ada', 'src/db/a');
  const found = claims[0]?.startsWith('src') ? ['write-in-other-scope src/db/a'] : [];
  expect(await seen(team)).toMatchObject({ claims, found });
});

test('sessions of other folders from long before or after the Team are not even put together', async () => {
  const team = beside('/srv/app');
  for (const [id, days] of [
    ['before', -30],
    ['after', 60],
  ]) {
    team.time += days * 864e5;
    team.neighbour(`${id}-above`, '/srv');
    team.neighbour(`${id}-inside`, '/srv/app/src');
  }
  const hub = await hubOn([team.appendTo(folderWith())]);
  const ours = await hub.open('lead');
  const ids = hub.nearby({ ...ours, record: { ...ours.record, createdAt: Date.now() } });
  expect(ids.map(({ record }) => record.id)).toEqual(['other']);
});

test('a Team hears of a session above only once that reaches into its workspace', async () => {
  const team = beside('/srv');
  team.neighbour('inside', '/srv/app/src');
  const folder = team.appendTo(folderWith());
  const hub = await hubOn([]);
  const source = await hub.add(await specOfPath(folder));
  await new DigestKeeper(hub, auditorOf(hub, team.records)).follow().include('lead');
  expect(hub.assemble('lead').record.tasks[0].findings).toBeUndefined();
  const changes = changesOf(hub);
  async function hears(step) {
    changes.length = 0;
    step();
    team.appendTo(folder);
    await source.scan();
    return changes.some((change) => change.beside && concerns(change, { id: 'lead', cwd: '/srv/app' }));
  }
  expect(await hears(() => team.write('other', 'app2/src/a'))).toBe(false);
  expect(await hears(() => team.write('other', 'app/src/a'))).toBe(true);
  await expect.poll(() => hub.assemble('lead').record.tasks[0].findings).toBeDefined();
  expect(await hears(() => team.write('inside', 'b'))).toBe(true);
  team.neighbour('chat', '/srv');
  expect(await hears(() => team.write('chat', 'notes'))).toBe(false);
  expect(await hears(() => team.subagent('helper', 'chat', '/srv'))).toBe(true);
});
