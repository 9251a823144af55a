import { expect, test } from 'vitest';
import { TeamScript } from '@/e2e/support/team-script';

function teamOf(count = 1) {
  const team = new TeamScript();
  for (let made = 0; made < count; made += 1) team.create();
  return team;
}
const accountsOf = async (team) => (await team.audit()).tasks.map(({ account }) => account);

test('an account has the words at the completion, the last report and the closing words, and no chatter', async () => {
  const team = teamOf();
  team.turn(
    'ada',
    () => {
      team.say('ada', 'I will take the first task.');
      team.act('ada', 'claim', 1);
      team.say('ada', 'Let me run the tests.');
      team.tell('ada', 'lead', 'Half way.');
      team.run('ada', 'npm test', 1);
      team.say('ada', 'Good enough.');
      team.say('ada', '');
      team.act('ada', 'complete', 1);
      team.tell('ada', 'lead', 'Finished.');
      team.run('ada', 'git commit -am Work');
    },
    'Done, though one test still fails.',
  );
  team.turn('ada', () => team.tell('ada', 'lead', 'Yes, I am free.'), 'Waiting.');

  const [{ account, statements }] = (await team.audit()).tasks;
  expect(account).toBe('Good enough.\n\nFinished.\n\nDone, though one test still fails.');
  expect(statements.map(({ kind, source }) => `${kind} ${source.log}`)).toEqual([
    'closing ada',
    'report lead',
    'closing ada',
  ]);
});

test('in a turn of several tasks each has its own words, and the closing words if they name it', async () => {
  const team = teamOf(3);
  team.turn(
    'ada',
    () => {
      for (const number of [1, 2]) {
        team.act('ada', 'claim', number);
        team.write('ada', `${number}.js`);
        team.act('ada', 'complete', number);
        team.say('ada', `Number ${number} is in.`);
      }
      team.act('ada', 'claim', 3);
      team.write('ada', '3.js');
    },
    'I skipped a case in task-1, and task-3 needs a key.',
  );
  expect(await accountsOf(team)).toEqual([
    'Number 1 is in.\n\nI skipped a case in task-1, and task-3 needs a key.',
    'Number 2 is in.',
    'I skipped a case in task-1, and task-3 needs a key.',
  ]);
});

test('the end of a long account is kept, masked, and its reasoning is not', async () => {
  const team = teamOf();
  team.act('ada', 'claim', 1);
  team.act('ada', 'complete', 1);
  team.say(
    'ada',
    `${'All is well. '.repeat(2000)}One test fails with sk-a1b2c3d4e5f6g7h8i9j0k1l2m3n4o5.`,
    'Hide it.',
  );
  const [account] = await accountsOf(team);
  expect(account).toMatch(/^All is well.*One test fails with \[masked]\.$/s);
  expect(account.length).toBeLessThan(9000);
});

test('after a task is sent back only the new account counts, and a silent owner has none', async () => {
  const team = teamOf(2);
  for (const closing of ['One test fails.', 'Fixed.']) {
    if (closing === 'Fixed.') team.act('lead', 'reopen', 1);
    team.turn('ada', () => (team.act('ada', 'claim', 1), team.act('ada', 'complete', 1)), closing);
  }
  team.turn('bob', () => (team.act('bob', 'claim', 2), team.act('bob', 'complete', 2)));
  expect(await accountsOf(team)).toEqual(['Fixed.', undefined]);
});

const work = (team, number) => (team.act('ada', 'claim', number), team.write('ada', `${number}.js`));
const finish = (team, number) => (work(team, number), team.act('ada', 'complete', number));

test.each([
  [
    'closing words that name another task',
    (team) => team.turn('ada', () => finish(team, 1), 'One fails. task-2 is unblocked.'),
    ['One fails. task-2 is unblocked.', undefined],
  ],
  [
    'a report that names another task',
    (team) => team.turn('ada', () => (finish(team, 1), team.tell('ada', 'lead', 'One fails, mind task-2.'))),
    ['One fails, mind task-2.', undefined],
  ],
  [
    'a report to the Lead before a word to a teammate',
    (team) =>
      team.turn('ada', () => {
        finish(team, 1);
        team.tell('ada', 'lead', 'One fails.');
        team.tell('ada', 'lead', 'I am free.');
        team.tell('ada', 'bob', 'You can start.');
      }),
    ['One fails.\n\nI am free.', undefined],
  ],
  [
    'a report before a later mention',
    (team) => {
      team.turn('ada', () => (finish(team, 1), team.tell('ada', 'lead', 'One fails.')));
      team.turn('ada', () => (finish(team, 2), team.tell('ada', 'lead', 'Built on task-1.')));
    },
    ['One fails.\n\nBuilt on task-1.', 'Built on task-1.'],
  ],
  [
    'closing words before an idle turn',
    (team) => {
      team.turn('ada', () => work(team, 1), 'One fails.');
      team.turn('ada', () => undefined, 'Idle.');
      team.act('lead', 'complete', 1);
    },
    ['One fails.\n\nIdle.', undefined],
  ],
  [
    'words about the next task to that task',
    (team) => team.turn('ada', () => (finish(team, 1), finish(team, 2)), 'One fails.'),
    [undefined, 'One fails.'],
  ],
  [
    'words about a task that was held all along to that task',
    (team) =>
      team.turn(
        'ada',
        () => {
          team.act('ada', 'claim', 2);
          finish(team, 1);
          team.write('ada', '2.js');
          team.act('ada', 'complete', 2);
        },
        'One fails.',
      ),
    [undefined, 'One fails.'],
  ],
])('an account keeps %s', async (_what, play, accounts) => {
  const team = teamOf(2);
  play(team);
  expect(await accountsOf(team)).toEqual(accounts);
});
