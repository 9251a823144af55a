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

test('in a turn of several tasks each has its own words, and the closing words unless they name only others', async () => {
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
