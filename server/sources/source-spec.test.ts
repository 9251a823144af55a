/** Whatever a reviewer was sent. */
import { cpSync, readFileSync, symlinkSync, utimesSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { mapKeys } from 'remeda';
import { expect, test } from 'vitest';
import { RECORDING } from '@/demo/recording';
import { folderWith, hubOn, statusOf } from '@/e2e/support/hub';
import {
  childLog,
  logText,
  recordedAnswers,
  recordedExport,
  recordedLogPath,
  SMALL_TEAM,
  taskRow,
  zipOf,
} from '@/e2e/support/logs';
import { inLocale } from '@/lib/i18n/locale';
import { say } from '@/lib/i18n/translate';
import { MAX_FOLDER_DEPTH, MAX_ZIP_ENTRIES } from '@/server/logs/limits';

const exported = await recordedExport(SMALL_TEAM);
const fileWith = (name, content) => join(folderWith({ [name]: content }), name);
const inFolder = (prefix, files) => mapKeys(files, (name) => prefix + name);
const oneTask = logText({ id: 'root' }, [taskRow('root', 1)]);
const twoTasks = logText({ id: 'root' }, [taskRow('root', 1), taskRow('root', 2)]);

function recordedHome() {
  const home = folderWith({ 'profiles/web/package.json': '{}' });
  cpSync(RECORDING, join(home, 'sessions'), { recursive: true });
  return home;
}

test.each([
  ['a dsh home', async () => [recordedHome()]],
  ['a sessions folder', async () => [join(recordedHome(), 'sessions')]],
  [
    'one session’s folder',
    async () => [
      dirname(recordedLogPath(SMALL_TEAM)).replace(join(RECORDING), join(recordedHome(), 'sessions')),
    ],
  ],
  ['an export', async () => [fileWith('导出 1.zip', await zipOf(exported))]],
  ['an export that has lost its extension', async () => [fileWith('download', await zipOf(exported))]],
  [
    'a folder that holds an export',
    async () => [folderWith({ 'a.zip': await zipOf(exported), 'notes.txt': 'Hello' })],
  ],
  [
    'an unpacked export',
    async () => [
      folderWith(inFolder('审查 copy/', { ...exported, 'files/ab/cd/session.jsonl': 'An attachment' })),
    ],
  ],
  [
    'an export zipped again on a Mac',
    async () => [
      fileWith(
        'a.zip',
        await zipOf({
          ...inFolder('审查/', exported),
          '__MACOSX/审查/._session.v4.jsonl': 'x',
          '审查/files/ab/cd/data.jsonl': 'x',
        }),
      ),
    ],
  ],
  [
    'an export zipped again on Windows',
    async () => [
      fileWith('a.zip', await zipOf(mapKeys(exported, (name) => `team/${name}`.replaceAll('/', '\\')))),
    ],
  ],
  [
    'a ZIP whose paths point outside it',
    async () => [fileWith('a.zip', await zipOf(inFolder('../../', exported)))],
  ],
  [
    'several bare logs under any names',
    async () => Object.values(exported).map((log, index) => fileWith(`log (${index}).txt`, log)),
  ],
])('%s opens in full', async (_what, make) => {
  const { teams, warnings } = await statusOf(...(await make()));
  expect(warnings).toEqual([]);
  const team = teams.find(({ id }) => id === SMALL_TEAM);
  expect(team.tasks).toMatchObject(recordedAnswers[SMALL_TEAM].tasks);
  expect(team.members.map(({ name, model }) => `${name} ${model}`)).toEqual([
    'lead deepseek-flash',
    'export deepseek-flash',
    'money deepseek-flash',
  ]);
});

test('one session’s folder shows no other Team of its home', async () => {
  const home = folderWith({
    'sessions/--a--/root/session.v4.jsonl': oneTask,
    'sessions/--a--/other/session.v4.jsonl': oneTask.replaceAll('root', 'other'),
  });
  expect((await statusOf(join(home, 'sessions/--a--/root'))).teams.map(({ id }) => id)).toEqual(['root']);
});

test('a Team that is found twice appears once, from the home, in either order', async () => {
  const paths = [fileWith('a.zip', await zipOf(exported)), recordedHome()];
  for (const order of [paths, paths.toReversed()]) {
    const { teams } = await statusOf(...order);
    expect(teams.filter(({ id }) => id === SMALL_TEAM).map(({ link }) => link.state)).toEqual(['no-bridge']);
  }
});

test('of two copies the later one counts, but a dropped file never stands in for one that is served', async () => {
  const [earlier, later] = [fileWith('a', oneTask), fileWith('b', twoTasks)];
  expect((await statusOf(earlier, later)).teams[0].tasks).toHaveLength(2);

  const hub = await hubOn([earlier]);
  for (const root of [later, fileWith('c', childLog('intruder', 'root'))])
    await hub.add({ name: 'dropped', root, dropped: true });
  expect((await hub.status()).teams).toMatchObject([
    { tasks: [{ id: 'task-1' }], members: [{ id: 'root' }] },
  ]);
});

test('only the highest format under one of dsh’s own names counts, even when it is damaged', async () => {
  const files = {
    'session.v9.jsonl': twoTasks,
    'session.v10.jsonl': `${oneTask}damage\n`,
    'session.v011.jsonl': twoTasks,
    'session.v12.jsonl.tmp': twoTasks,
  };
  const { teams, warnings } = await statusOf(folderWith(inFolder('sessions/--a--/root/', files)));
  expect(teams[0].tasks).toHaveLength(1);
  expect(warnings).toMatchObject([
    {
      code: 'LOG_DAMAGED',
      message: expect.stringMatching(
        /session\.v10\.jsonl .*line 3 is not JSON.*events before seq 1 are shown/,
      ),
    },
  ]);
});

test.each([
  ['NOT_A_LOG', 'it is empty', async () => fileWith('empty.jsonl', '')],
  ['NOT_A_LOG', 'not a dsh session log in UTF-8', async () => fileWith('notes', 'One line of prose')],
  ['NOT_A_LOG', 'holds no dsh session log', async () => folderWith({ 'notes.txt': 'Hello' })],
  [
    'NOT_A_LOG',
    'holds no dsh session log',
    async () => fileWith('a.zip', await zipOf({ 'notes.txt': 'Hello' })),
  ],
  [
    'NOT_A_LOG',
    'holds another ZIP',
    async () => fileWith('a.zip', await zipOf({ 'b.zip': await zipOf(exported) })),
  ],
  [
    'LOG_UNREADABLE',
    'has a password',
    async () => fileWith('a.zip', await zipOf({ 'session.jsonl': oneTask }, { password: 'x' })),
  ],
  [
    'LOG_DAMAGED',
    'damaged or incomplete',
    async () => fileWith('a.zip', (await zipOf(exported)).subarray(0, 5000)),
  ],
  [
    'FORMAT_NEWER',
    'log format 9',
    async () => fileWith('log', '{"type":"session","version":9,"identity":{}}\n'),
  ],
  [
    'LEAD_LOG_MISSING',
    'Open the log of its parent, root',
    async () => fileWith('log', childLog('c', 'root')),
  ],
  [
    'LIMIT_EXCEEDED',
    'folders deep',
    async () => folderWith({ [`${'a/'.repeat(MAX_FOLDER_DEPTH + 1)}session.jsonl`]: oneTask }),
  ],
])('%s: says that a path %s, and the other Teams still open', async (code, cause, make) => {
  const path = await make();
  const { teams, warnings } = await statusOf(path, RECORDING);
  expect(teams).toHaveLength(2);
  expect(warnings).toEqual([
    {
      code,
      message: expect.stringContaining(cause),
      path: expect.stringContaining(path),
      phrase: expect.anything(),
    },
  ]);
  expect(inLocale('zh', () => say(warnings[0]))).not.toContain(cause);
});

test('in a folder or ZIP of mixed files, no Team is passed over', async () => {
  const of = (id, version = 4) =>
    oneTask.replaceAll('root', id).replace('"version":4', `"version":${version}`);
  const files = {
    'session.v4.jsonl': of('a'),
    'session.v4 (1).jsonl': of('b'),
    'session.v3.jsonl': of('c', 3),
    'sessions/--x--/d/session.v4.jsonl': of('d'),
  };
  for (const path of [folderWith(files), fileWith('all.zip', await zipOf(files))]) {
    expect((await statusOf(path)).teams.map(({ id }) => id)).toEqual(['a', 'b', 'c', 'd']);
  }
});

test('in a home, a Lead’s log that is broken or gone is named', async () => {
  const lead = 'sessions/--a--/root/session.v4.jsonl';
  const home = folderWith({
    [lead]: 'not a log',
    'sessions/--a--/c/session.v4.jsonl': childLog('c', 'root'),
  });
  utimesSync(join(home, lead), 1, 1);
  expect((await statusOf(home)).warnings.map(({ code }) => code)).toEqual(['NOT_A_LOG', 'LEAD_LOG_MISSING']);
});

test('logs beside a SQLite store are flagged as stale, however they are reached', async () => {
  const files = {
    'home/sessions/--a--/root/session.v4.jsonl': oneTask,
    'home/sessions/.segments/sessions.sqlite': '',
  };
  const folder = folderWith(files);
  for (const path of [folder, join(folder, 'home/sessions/--a--'), fileWith('a.zip', await zipOf(files))]) {
    expect((await statusOf(path)).teams[0].warnings).toMatchObject([{ code: 'STORE_SQLITE' }]);
  }
});

test('links that lead back up the tree are not followed', async () => {
  const folder = folderWith({ 'log.jsonl': oneTask });
  for (const name of ['a', 'b']) symlinkSync(folder, join(folder, name));
  expect(await statusOf(folder)).toMatchObject({ teams: [{ id: 'root' }], warnings: [] });
});

test('a loose log that is cut short is flagged at once', async () => {
  const { teams, warnings } = await statusOf(fileWith('log', twoTasks.slice(0, -20)));
  expect([teams[0].tasks.length, warnings.map(({ code }) => code)]).toEqual([1, ['LOG_TORN']]);
});

test('a ZIP entry that fails its checksum is flagged', async () => {
  const zip = await zipOf({ 'session.v4.jsonl': oneTask }, { level: 0 });
  zip.write('Tusk', zip.indexOf('Task 1'));
  expect((await statusOf(fileWith('a.zip', zip))).warnings).toMatchObject([{ code: 'LOG_DAMAGED' }]);
});

test('a ZIP is refused when it has too many entries, or declares too much content', async () => {
  const zip = await zipOf({ 'session.v4.jsonl': oneTask });
  const [directory, end] = [zip.lastIndexOf('PK\x01\x02'), zip.lastIndexOf('PK\x05\x06')];
  const huge = Buffer.from(zip);
  huge.writeUInt32LE(0xf0000000, directory + 24);

  const count = MAX_ZIP_ENTRIES + 1;
  const trailer = Buffer.from(zip.subarray(end));
  for (const offset of [8, 10]) trailer.writeUInt16LE(count, offset);
  trailer.writeUInt32LE(count * (end - directory), 12);
  const crowded = Buffer.concat([
    zip.subarray(0, directory),
    ...Array(count).fill(zip.subarray(directory, end)),
    trailer,
  ]);

  for (const content of [huge, crowded])
    expect((await statusOf(fileWith('a.zip', content))).warnings).toMatchObject([{ code: 'LIMIT_EXCEEDED' }]);
});

test('a folder that cannot be read is named, and the rest of the home is shown', async () => {
  const home = folderWith({
    'sessions/--a--/root/session.v4.jsonl.zstd': readFileSync(recordedLogPath(SMALL_TEAM)),
  });
  // A link to itself is unreadable for root too, which no permission is.
  const looped = join(home, 'sessions', '--b--');
  symlinkSync(looped, looped);
  const { teams, warnings } = await statusOf(home);
  expect(teams).toHaveLength(1);
  expect(warnings).toContainEqual(expect.objectContaining({ code: 'PATH_UNREADABLE', path: looped }));
});

test('a Windows workspace is kept as it was written', async () => {
  const cwd = 'C:\\Users\\李\\my app';
  expect(
    (await statusOf(fileWith('log', logText({ id: 'root', cwd }, [taskRow('root', 1)])))).teams[0].cwd,
  ).toBe(cwd);
});
