import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { comparable, textOfBundle } from '@/e2e/support/bundles';
import { folderWith } from '@/e2e/support/hub';
import { RecordedTeam } from '@/e2e/support/recorded-team';
import { Reviewed } from '@/e2e/support/reviewed-team';
import { TeamScript } from '@/e2e/support/team-script';
import { makeRepository, numbered } from '@/e2e/support/workspaces';
import { listZipLogs } from '@/server/logs/zip';
import { Records } from '@/server/records/records';
import { importReviews } from '@/server/teams/import-reviews';

const elsewhere = (path) => new Reviewed(() => path, new Records(folderWith()));
const takeIn = async ({ records }, path) => importReviews((await listZipLogs(path)).bundle, records.verdicts);

function completed(...commands) {
  const team = new TeamScript();
  team.create();
  team.act('ada', 'claim', 1);
  team.write('ada', 'a.js', 'one\n');
  for (const command of commands) team.run('ada', command, 1);
  team.act('ada', 'complete', 1);
  return { team, home: new Reviewed(() => team.save(), team.records) };
}

/** Returns what was planted and is in the bundle, once that has given the same audit, also when bundled again. */
async function marksIn(home) {
  const [report, path] = [await home.report(), await home.bundle()];
  for (const copy of [path, await elsewhere(path).bundle()])
    expect(comparable(await elsewhere(copy).report())).toEqual(comparable(report));
  return [...new Set((await textOfBundle(readFileSync(path))).match(/MARK[\w-]+/g))];
}

test('a secret in a check’s arguments stays at home', async () => {
  const { home } = completed(
    'npm test -- --token MARK8abcdefgh123456',
    'make test DATABASE_URL=postgres://u:MARK7abc123@h/db',
    './gradlew test -Ptoken=MARK3abcdefgh123456',
    'PASSWORD=MARK20abc123; npm test -- $PASSWORD',
  );
  expect(await marksIn(home)).toEqual([]);
});

test('a neighbour’s lines go only where the Team’s own diffs show them', async () => {
  const files = { 'a/x.js': numbered(30), 'a/y.js': numbered(30, 'row') };
  const team = await RecordedTeam.start(makeRepository(folderWith(), files));
  const save = async () => (await team.recorder.settled(), team.appendTo(team.home));
  team.neighbour('beside');
  await team.bash('ada', "sed -i '2s/$/ ada/' a/x.js");
  await team.bash(
    'beside',
    "echo MARK-far >> a/x.js; echo MARK-moved >> a/y.js; sed -i '4a MARK-near' a/x.js",
  );
  await team.bash('ada', "sed -i '3s/$/ ada/' a/x.js; git mv a/y.js a/z.js");
  expect(await marksIn(new Reviewed(save, team.records))).toEqual(['MARK-near']);
});

test('a late request is open for its reviewer for as long as it is at home', async () => {
  const { team, home } = completed();
  const redo = () => ['reopen', 'claim', 'complete'].forEach((action) => team.act('ada', action, 1));
  let path = await home.bundle();
  const away = new Reviewed(() => path, new Records(folderWith()));
  await away.review('First', { note: 'Rename it.' });
  redo();
  await takeIn(home, await away.bundle());
  path = await home.bundle();
  expect([await home.states(), await away.states()]).toEqual([['First current'], ['First current']]);
  team.time = Date.now() + 1000;
  redo();
  path = await home.bundle();
  expect([await home.states(), await away.states()]).toEqual([['First outdated'], ['First outdated']]);
});

test('a request that was answered at home is answered for a reviewer who imported it late', async () => {
  const { team, home } = completed();
  await home.review('First', { note: 'Rename it.' });
  let path = await home.bundle();
  const away = new Reviewed(() => path, new Records(folderWith()));
  for (const action of ['reopen', 'claim', 'complete']) team.act('ada', action, 1);
  await takeIn(away, path);
  path = await home.bundle();
  expect([await home.states(), await away.states()]).toEqual([['First outdated'], ['First outdated']]);
});
