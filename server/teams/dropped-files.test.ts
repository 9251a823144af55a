import { mkdirSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { mapKeys } from 'remeda';
import { expect, onTestFinished, test, vi } from 'vitest';
import { auditorOf, folderWith, hubOn, statusOf } from '@/e2e/support/hub';
import { childLog, logText, memberRow, taskRow, zipOf } from '@/e2e/support/logs';
import { Records } from '@/server/records/records';
import { DroppedFiles } from './dropped-files';

const pathOf = (id) => `sessions/--app--/${id}/session.v4.jsonl`;
const LEAD = logText({ id: 'root' }, [memberRow('root', 'a', 'ada'), taskRow('root', 1)]);
const teamWith = (rows) => ({ [pathOf('root')]: LEAD, [pathOf('a')]: childLog('a', 'root', rows) });
const [EARLIER, LATER] = [teamWith([]), teamWith([['turn/start', {}]])];
const turnOfAda = (hub) => hub.assemble('root').record.members[1].lastTurn?.outcome;

async function dashboard(paths = [], temporary = folderWith()) {
  const [hub, records] = [await hubOn(paths), new Records(folderWith())];
  vi.stubEnv('TMPDIR', temporary);
  onTestFinished(() => vi.unstubAllEnvs());
  const dropped = new DroppedFiles(hub, records.verdicts);
  const post = (query, content = '') =>
    dropped.add(new URLSearchParams(query), Readable.from([Buffer.from(content)]));
  async function dropFolder(files, folder = 'sent') {
    for (const [name, content] of Object.entries(files))
      await post({ drop: '1', name: `${folder}/${name}` }, content);
    return post({ drop: '1' });
  }
  return { hub, records, temporary, post, dropFolder };
}

test('a dropped home has the Teams, neighbours and archive of its path, and no bridge', async () => {
  const files = {
    ...LATER,
    [pathOf('root').replace('v4', 'v3')]: 'A lower format, which is not read',
    [pathOf('next-door')]: logText({ id: 'next-door' }, []),
    [pathOf('gone')]: logText({ id: 'gone' }, []),
    'storages/workspace.json': '{"global":{"archivedSessionIds":["gone"]}}',
  };
  const { hub, dropFolder } = await dashboard();
  expect(await dropFolder(files)).toEqual({
    sessionCount: 4,
    teamIds: ['root'],
    ignored: [],
    imported: [],
    warnings: [],
  });
  const team = await hub.open('root');
  expect(hub.sameWorkspace(team).map(({ record }) => record.id)).toEqual(['next-door']);
  expect([team.record.link.state, team.lead.log.found.path]).toEqual(['copy', `sent/${pathOf('root')}`]);
});

test('of two copies in which only a teammate’s log grew, the later wins, in either order', async () => {
  const folder = folderWith({
    'a.zip': await zipOf(EARLIER),
    'b.zip': await zipOf(LATER),
    'c.zip': await zipOf(EARLIER),
  });
  expect(
    (await statusOf(folder + '/a.zip', folder + '/b.zip', folder + '/c.zip')).teams[0].members[1].lastTurn,
  ).toBeDefined();

  const { hub, dropFolder } = await dashboard();
  expect([(await dropFolder(EARLIER, 'b')).ignored, turnOfAda(hub)]).toEqual([[], undefined]);
  expect([(await dropFolder(LATER, 'c')).ignored, turnOfAda(hub)]).toEqual([[], 'open']);
  for (const files of [EARLIER, LATER])
    expect((await dropFolder(files, 'a')).ignored).toMatchObject([{ teamId: 'root', reason: 'no-newer' }]);
  expect(turnOfAda(hub)).toBe('open');
});

test('a folder with neighbours takes over from an export that has got as far', async () => {
  const { hub, post, dropFolder } = await dashboard();
  expect(await post({ name: 'a/b.zip' }, await zipOf(LATER))).toMatchObject({
    sessionCount: 2,
    teamIds: ['root'],
  });
  await dropFolder({ ...LATER, [pathOf('next-door')]: logText({ id: 'next-door' }, []) });
  expect(hub.sameWorkspace(hub.assemble('root'))).toHaveLength(1);
});

test('a drop of a Team that is served, or of its teammate, is ignored and says so', async () => {
  const { hub, post, dropFolder } = await dashboard([folderWith(EARLIER)]);
  for (const result of [await dropFolder(LATER), await post({ name: 'ada.jsonl' }, LATER[pathOf('a')])])
    expect(result).toMatchObject({ teamIds: ['root'], ignored: [{ reason: 'served' }] });
  expect(turnOfAda(hub)).toBeUndefined();
});

test('a cut log in a dropped folder is named at once, and only in the answer', async () => {
  const { hub, dropFolder } = await dashboard();
  const { warnings } = await dropFolder({ ...LATER, [pathOf('root')]: LEAD.slice(0, 100) });
  expect(warnings).toMatchObject([{ code: 'LOG_TORN', path: `sent/${pathOf('root')}` }]);
  expect(hub.census().warnings).toEqual([]);
});

test('no name leads out of the drop’s own folder', async () => {
  const { temporary, dropFolder } = await dashboard();
  expect(await dropFolder(mapKeys(LATER, (name) => `../../${name}`))).toMatchObject({ teamIds: ['root'] });
  expect(readdirSync(temporary)).toHaveLength(1);
});

test('after the temporary folder is cleaned, the audit still answers, and the same drop opens again', async () => {
  const { hub, records, temporary, dropFolder } = await dashboard();
  const report = async () => auditorOf(hub, records).report(await hub.open('root'), { diffs: true });
  await dropFolder(LATER);
  const { gaps } = await report();
  rmSync(temporary, { recursive: true });
  expect((await report()).gaps).not.toEqual(gaps);
  expect(await dropFolder(LATER)).toMatchObject({
    teamIds: ['root'],
    ignored: [],
    imported: [],
    warnings: [],
  });
  expect((await report()).gaps).toEqual(gaps);
});

test('a file that the temporary folder cannot take gets its cause', async () => {
  const { post } = await dashboard([], join(folderWith({ file: '' }), 'file'));
  expect((await post({ name: 'lead.jsonl' }, LEAD)).warnings).toMatchObject([
    { code: 'UPLOAD_FAILED', message: expect.stringMatching(/^lead.jsonl was not opened.*EEXIST/) },
  ]);
});

test('a start removes what killed dashboards left, and nothing of one that runs', async () => {
  const temporary = folderWith();
  const [running, ...left] = [process.ppid, process.pid, 2 ** 31 - 1].map(
    (pid) => `dsh-team-dashboard-drops-${pid}-x`,
  );
  for (const name of [running, ...left, 'other'])
    mkdirSync(join(temporary, name, 'inner'), { recursive: true });
  await dashboard([], temporary);
  await expect.poll(() => readdirSync(temporary).sort()).toEqual([running, 'other']);
});
