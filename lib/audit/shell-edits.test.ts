import { expect, test } from 'vitest';
import { TeamScript } from '@/e2e/support/team-script';

/** Ada holds task-1 (src/cart), and Bob task-2 (src/tax). */
function twoAtWork(cwd?) {
  const team = new TeamScript(cwd);
  team.create({ writeScopes: ['src/cart'] });
  team.create({ writeScopes: ['src/tax'] });
  team.act('ada', 'claim', 1);
  team.act('bob', 'claim', 2);
  return team;
}
const listed = ({ findings }) =>
  findings.map(({ severity, kind, taskIds }) => [severity, kind, ...taskIds].join(' '));
const judged = (writes) => writes.map(({ path, inScope }) => `${path} ${inScope}`);

test.each([
  ['sed -i s/a/b/ src/tax/a.js', 0, ['src/tax/a.js false']],
  ['rm src/tax/a.js && npm test', 1, ['src/tax/a.js false']],
  ['rm -rf src', 0, ['src false']],
  ['sed -i s/a/b/ src/tax/*.js', 0, []],
])('%j is a write in the other’s scope', async (command, exitCode, shellWrites) => {
  const team = twoAtWork();
  team.run('ada', command, exitCode);
  const audit = await team.audit();
  expect(judged(audit.shellWrites)).toEqual(shellWrites);
  expect(listed(audit)).toEqual([
    'warning shell-write-outside-scope task-1',
    'warning write-in-other-scope task-1 task-2',
  ]);
});

test('what did not run, or stays in scope, raises nothing', async () => {
  const team = twoAtWork();
  team.run('ada', 'npm test && rm src/tax/a.js', 1);
  team.run(
    'ada',
    'rm a.js && ls',
    1,
    "The token '&&' is not a valid statement separator in this version.",
    'pwsh',
  );
  team.run('ada', 'cd nowhere && rm a.js', 1);
  team.tool('ada', 'bash', { command: 'rm src/tax/a.js' }, { code: 'SANDBOX_UNAVAILABLE' });
  team.run('ada', 'sed -i s/a/b/ src/cart/*.js src/cart/a.js; cp src/tax/a.js /tmp/a.js');
  const audit = await team.audit();
  expect([judged(audit.shellWrites), listed(audit)]).toEqual([['src/cart/a.js true'], []]);
});

test('a task says which of its commands may have written files', async () => {
  const team = twoAtWork();
  team.run('ada', 'ls; npm run generate && npx prettier --write . && npm test');
  team.act('ada', 'complete', 1);
  const { commands, findings } = await team.audit();
  expect(commands[0].mayWrite).toEqual(['npm run generate', 'prettier']);
  expect(findings).toMatchObject([
    {
      kind: 'writes-unlisted',
      severity: 'info',
      message: expect.stringContaining('npm run generate and prettier'),
    },
  ]);
});

test('on Windows, case and the form of a drive make no difference', async () => {
  const team = twoAtWork('E:\\Work\\Shop');
  team.write('ada', 'e:\\work\\shop\\SRC\\cart\\a.js');
  team.run('ada', '"x" > src\\cart\\notes.txt', 0, '', 'pwsh');
  team.run('ada', 'cd /e/work/Shop && echo x > db/schema.sql; echo x > /tmp/a; echo x > nul');
  team.run('ada', 'cd E:\\WORK\\shop; npm test', 1, '', 'pwsh');
  team.run('ada', 'cd /e/Work/Shop && npm test');
  team.act('ada', 'complete', 1);
  const audit = await team.audit();
  expect(judged([...audit.writes, ...audit.shellWrites])).toEqual([
    'SRC/cart/a.js true',
    'src/cart/notes.txt true',
    'db/schema.sql false',
  ]);
  expect(listed(audit)).toEqual(['warning shell-write-outside-scope task-1']);
});

test('elsewhere, case does', async () => {
  const team = twoAtWork();
  team.write('ada', 'SRC/cart/a.js');
  expect(judged((await team.audit()).writes)).toEqual(['SRC/cart/a.js false']);
});

test('a shell that lasts keeps its folder', async () => {
  const team = twoAtWork();
  for (const command of ['cd src/cart', 'rm a.js'])
    team.run('ada', command, 0, '[Command finished with exit code 0]');
  expect(judged((await team.audit()).shellWrites)).toEqual(['src/cart/a.js true']);
});

async function discardsAfter(commands) {
  const team = twoAtWork();
  team.write('ada', 'src/cart/a.js');
  team.write('bob', 'src/tax/b.js');
  for (const command of commands) team.run(...(Array.isArray(command) ? command : ['ada', command]));
  return (await team.audit()).findings.filter(({ kind }) => kind === 'work-discarded');
}

test.each([
  ['git reset --hard'],
  ['git clean -fd'],
  ['git checkout -- .'],
  ['git restore src/tax/b.js'],
  ['git checkout -f main'],
  ["git checkout -- '*.js'"],
  ['cd $(git rev-parse --show-toplevel) && git checkout -- .'],
  ['git add *.md src/cart && git commit -m mine', 'git reset --hard'],
  [
    ['bob', 'git commit -am mine 2>&1 | tail', 0, 'husky - pre-commit script failed (code 1)'],
    'git reset --hard',
  ],
  [['bob', 'git commit -am mine'], 'git reset --hard HEAD~1'],
  ['git stash'],
  ['git stash -u', 'git stash list'],
  ['git stash', 'git stash drop', ['ada', 'git stash pop', 1]],
  [['ada', 'git stash && npm test && git stash pop', 1, '2 failed, 10 passed']],
  ['git add src/cart && git commit -m mine', 'git reset --hard', 'git reset --hard'],
  [['bob', 'git commit -am mine', 1], 'git -C /srv/app reset --hard HEAD'],
])('work is discarded by %j', async (...commands) => {
  expect(await discardsAfter(commands)).toMatchObject([
    { severity: 'error', taskIds: ['task-1', 'task-2'], path: 'src/tax/b.js' },
  ]);
});

test.each([
  ['git stash && npm test; git stash pop'],
  ['git stash push -m wip', 'git stash apply', 'git stash drop'],
  [['bob', 'git add src/tax && git commit -m mine'], 'git reset --hard'],
  ['git commit -am all', 'git reset --hard'],
  ['git checkout -- src/cart; git stash push src/cart; cd src/cart && git clean -fd'],
  ['git reset HEAD; git reset --soft HEAD~1; git clean -n; git clean -fdX; git stash list'],
  ['git checkout -- *.lock; git checkout -- $(git diff --name-only -- src/cart)'],
  [
    'git stash',
    ['ada', 'git stash pop', 1, 'CONFLICT (content): Merge conflict in src/cart/a.js'],
    'git stash drop',
  ],
  ['cd /tmp/clone && git reset --hard'],
  ['git worktree add ../other && cd ../other && git reset --hard'],
])('no work of another is discarded by %j', async (...commands) =>
  expect(await discardsAfter(commands)).toEqual([]),
);
