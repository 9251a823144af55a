import { expect, test } from 'vitest';
import { comparable } from '@/e2e/support/bundles';
import { folderWith } from '@/e2e/support/hub';
import { RecordedTeam } from '@/e2e/support/recorded-team';
import { Reviewed } from '@/e2e/support/reviewed-team';
import { TeamScript } from '@/e2e/support/team-script';
import { makeRepository, numbered } from '@/e2e/support/workspaces';
import { Records } from '@/server/records/records';

const teamId = 'lead';

function logged() {
  const team = new TeamScript();
  team.create({ writeScopes: ['src'] });
  team.act('ada', 'claim', 1);
  team.write('ada', 'src/a.js', 'one\n');
  team.act('ada', 'complete', 1);
  return { team, home: new Reviewed(() => team.save(), team.records) };
}

async function recorded(files) {
  const team = await RecordedTeam.start(makeRepository(folderWith(), files));
  const save = async () => (await team.recorder.settled(), team.appendTo(team.home));
  return { team, home: new Reviewed(save, team.records) };
}

/** As a page does it, with the time of the evidence that it shows. */
async function review(reviewed, more = {}) {
  const { asOf } = await (await reviewed.callers()).reviewer.audit.task({ teamId, taskId: 'task-1' });
  return reviewed.review('First', { asOf, ...more });
}

test('a neighbour’s write after the Team’s last event overtakes only an earlier acceptance, in a bundle too', async () => {
  const { team, home } = logged();
  team.neighbour('chat');
  await review(home);
  team.write('chat', 'src/a.js', 'two\n');
  expect(await home.states()).toEqual(['First overtaken']);
  const path = await home.bundle();
  const away = new Reviewed(() => path, new Records(folderWith()));
  expect(comparable(await away.report())).toEqual(comparable(await home.report()));
  await review(home);
  expect(await home.states()).toEqual(['First superseded', 'First current']);
});

test.each([
  ['sed -i s/a/b/ src/*.js', 'overtaken'],
  ['rm src/*.js', 'overtaken'],
  ['cd src && rm *', 'overtaken'],
  ["find . -name '*.js' | xargs sed -i s/a/b/", 'overtaken'],
  ['npx prettier --write .', 'overtaken'],
  ['git revert --no-edit HEAD', 'overtaken'],
  ['cd docs && git switch main', 'overtaken'],
  ['sed -i s/a/b/ docs/*.js', 'current'],
  ['rm src/*.orig', 'current'],
  ['npx prettier --write docs', 'current'],
  ['git -C /elsewhere revert HEAD', 'current'],
  ['git switch -c next && git commit -am Work && npm install', 'current'],
])('with no recording, %j leaves an acceptance %s', async (command, state) => {
  const { team, home } = logged();
  await review(home);
  team.run('bob', command);
  expect(await home.states()).toEqual([`First ${state}`]);
  await review(home);
  expect((await home.states())[1]).toBe('First current');
});

test('with a recording, a pattern that changed nothing overtakes nothing', async () => {
  const { team, home } = await recorded({ 'a/x.js': '1\n' });
  await team.bash('ada', 'echo 2 > a/x.js');
  team.act('ada', 'complete', 1);
  await review(home);
  await team.bash('bob', 'sed -i s/none/b/ a/*.js');
  expect(await home.states()).toEqual(['First current']);
});

test.each([
  [
    'by its owner before the new claim',
    { note: 'Fix it.' },
    async (team) => {
      team.act('lead', 'reopen', 1);
      await team.bash('ada', 'echo 3 > a/x.js');
      for (const action of ['claim', 'complete']) team.act('ada', action, 1);
    },
  ],
  [
    'by another before the brief was edited',
    {},
    async (team) => {
      await team.bash('bob', 'echo 3 > a/x.js');
      team.act('lead', 'edit', 1, { description: 'Reworded.' });
    },
  ],
])(
  'the second review shows a reviewed file that was changed %s, and no other',
  async (_how, said, change) => {
    const { team, home } = await recorded({ 'a/x.js': '1\n' });
    await team.bash('ada', 'echo 2 > a/x.js');
    team.act('ada', 'complete', 1);
    const { id: verdictId } = await review(home, said);
    await team.bash('bob', 'echo 1 > other.js');
    await change(team);
    const { changes } = await (await home.callers()).reviewer.audit.filesSince({ teamId, verdictId });
    expect(changes.map(({ path }) => path)).toEqual(['a/x.js']);
  },
);

test('a comment follows its own line through later changes, and a removed line to where it is restored', async () => {
  const { team, home } = await recorded({ 'a/x.js': numbered(60) });
  await team.bash('ada', "sed -i '10s/.*/}/; 50s/.*/}/; 30d' a/x.js");
  team.act('ada', 'complete', 1);
  await team.bash('bob', "sed -i '1i top' a/x.js");
  const comments = [
    { line: 49, quote: ['}'] },
    { line: 10, quote: ['}'] },
    { line: 30, side: 'old', quote: ['line 30'] },
  ].map((place) => ({ path: 'a/x.js', text: 'Look.', ...place }));
  const { id, asOf } = await review(home, { comments });
  team.act('lead', 'reopen', 1);
  team.act('ada', 'claim', 1);
  await team.bash('ada', "sed -i '11s/$/;/; 30a line 30' a/x.js");
  team.act('ada', 'complete', 1);

  const { audit } = (await home.callers()).reviewer;
  const placesIn = async ({ id: changeId }, since?) =>
    Object.values((await audit.changeDiff({ teamId, id: changeId, since })).commentPlaces);
  expect(await placesIn((await audit.filesSince({ teamId, verdictId: id })).changes[0], asOf)).toEqual([
    { side: 'old', line: 50 },
    { side: 'old', line: 11 },
    { side: 'new', line: 31 },
  ]);
  const [whole] = (await audit.task({ teamId, taskId: 'task-1' })).changes;
  expect((await placesIn(whole)).slice(0, 2)).toEqual([{ side: 'new', line: 51 }, null]);
});

test('hunks keep their tasks through a rename, and say when lines under no task are among them', async () => {
  const { team, home } = await recorded({ 'a/x.js': numbered(60), 'a/z.js': numbered(60, 'row') });
  await team.bash('ada', "sed -i '5s/$/ ada/' a/x.js a/z.js");
  await team.bash('lead', "sed -i '6s/$/ lead/' a/x.js");
  await team.bash('bob', "sed -i '40s/$/ bob/' a/x.js a/z.js; git mv a/z.js a/w.js");
  const { teamChanges } = await home.report();
  expect(teamChanges.map(({ path, diff }) => [path, diff.credits, diff.withoutTask])).toEqual([
    ['a/w.js', [['task-1'], ['task-2']], undefined],
    ['a/x.js', [['task-1'], ['task-2']], [0]],
  ]);
});
