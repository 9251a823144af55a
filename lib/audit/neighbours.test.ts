import { expect, test } from 'vitest';
import { taskRow } from '@/e2e/support/logs';
import { TeamScript } from '@/e2e/support/team-script';

const DAY = 24 * 60 * 60_000;

function besideAStranger() {
  const team = new TeamScript();
  team.neighbour('stranger');
  team.create({ writeScopes: ['src'] });
  team.act('ada', 'claim', 1);
  return team;
}
const found = async (team) => (await team.audit()).findings.map(({ kind, path }) => `${kind} ${path}`);

test('another session’s write into a running task stays on record, however much it writes later', async () => {
  const team = besideAStranger();
  team.write('stranger', 'src/a');
  team.run('stranger', 'rm src/b');
  for (let file = 0; file < 200; file += 1) team.write('stranger', `lib/${file}`);
  team.act('ada', 'release', 1);
  team.write('stranger', 'src/a');
  expect(await found(team)).toEqual(['write-in-other-scope src/a', 'write-in-other-scope src/b']);
});

test('a Team that has stopped collects no findings, until it goes on', async () => {
  const team = besideAStranger();
  team.time += 30 * DAY;
  team.write('stranger', 'src/a');
  team.run('stranger', 'git reset --hard');
  expect(await found(team)).toEqual([]);
  team.write('ada', 'src/mine');
  team.write('stranger', 'src/b');
  expect(await found(team)).toEqual(['write-in-other-scope src/b']);
});

test('another Team’s task claims its scopes only while that Team is at work', async () => {
  const team = besideAStranger();
  team.log(
    'stranger',
    taskRow('stranger', 1, { status: 'in_progress', ownerId: 'stranger', writeScopes: ['src'] }),
  );
  team.write('ada', 'src/a');
  team.time += 30 * DAY;
  team.write('ada', 'src/b');
  expect(await found(team)).toEqual(['write-in-other-scope src/a']);
});

test('another session can discard the Team’s work', async () => {
  const team = besideAStranger();
  team.write('ada', 'src/a');
  team.run('stranger', 'git stash push -m "its own business"');
  expect((await team.audit()).findings).toMatchObject([
    {
      kind: 'work-discarded',
      taskIds: ['task-1'],
      message: expect.stringMatching(/^Another session in this workspace ran git stash push and/),
    },
  ]);
});
