/** Who is credited with a recorded change, and what each task's changes come to. */
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { folderWith } from '@/e2e/support/hub';
import { RecordedTeam } from '@/e2e/support/recorded-team';
import { creditsIn } from '@/e2e/support/recording';
import { gitSummary, makeRepository, numbered, shell, summaryOf } from '@/e2e/support/workspaces';
import { numberedLines, unifiedLines } from '../diff';
import { blocksBetween, hunksOf } from './line-diff';

const start = (more = {}) =>
  RecordedTeam.start(
    makeRepository(folderWith(), { 'a/one.js': numbered(30), 'b/two.js': numbered(30, 'row'), ...more }),
  );
const changedLines = ({ diff }) => diff.hunks.flat().filter((line) => !line.startsWith(' '));

test.each([
  ['a script beside a script', './other.sh', './gen.sh', 'ada bob task-1 task-2'],
  ['a literal path beside a script', './other.sh', 'echo x > b/new.js', 'bob task-2'],
  [
    'a literal path beside a script that is given it',
    './format.sh b/new.js',
    'echo x > b/new.js',
    'ada bob task-1 task-2',
  ],
  ['a script beside a command that only reads the file', 'sleep 3; cat b/new.js', './gen.sh', 'bob task-2'],
  ['a script beside a sourced one', 'source other.sh', './gen.sh', 'ada bob task-1 task-2'],
  [
    'a script beside a write that may have gone elsewhere',
    'echo x > a/link',
    './gen.sh',
    'ada bob task-1 task-2',
  ],
])('%s', async (_, adas, bobs, credit) => {
  const team = await start();
  const end = await team.begin('ada', 'bash', { command: adas });
  await team.bash('bob', bobs, 'echo x > b/new.js');
  await end();
  expect(creditsIn(await team.audit())).toEqual([`b/new.js: ${credit}`]);
});

test('a file tool is credited with its own file alone, and a path that changed twice settles nothing', async () => {
  const team = await start();
  const end = await team.begin('ada', 'bash', { command: './gen.sh; echo x >> a/one.js' });
  const endWrite = await team.begin('bob', 'write', { file_path: 'b/new.js', content: 'x' });
  shell(team.workspace, 'echo x > b/new.js; echo y > made.js');
  await endWrite();
  await team.bash('bob', './other.sh', 'echo first >> a/one.js');
  shell(team.workspace, 'echo x >> a/one.js');
  await end();
  expect(creditsIn(await team.audit())).toEqual([
    'a/one.js: ada bob task-1 task-2',
    'a/one.js: ada task-1',
    'b/new.js: bob task-2',
    'made.js: ada task-1',
  ]);
});

test('a change between calls is nobody’s, unless a running job names it', async () => {
  const team = await start();
  shell(team.workspace, 'echo typed > before.js');
  const end = await team.begin('ada', 'bash', { command: './watch.sh > a/out.js', run_in_background: true });
  await end('started background job j1', 'j1');
  shell(team.workspace, 'echo x > a/out.js; echo typed > during.js');
  await team.bash('bob', './gen.sh', 'echo x > b/made.js');
  team.recorder.endJobs('ada', 'j1');
  await team.bash('bob', './gen.sh', 'echo y > b/later.js');
  const report = await team.audit();
  expect(creditsIn(report)).toEqual([
    'a/out.js: ada task-1',
    'b/later.js: bob task-2',
    'b/made.js: ada bob task-1 task-2',
    'before.js:',
    'during.js:',
  ]);
  expect(report.changes.slice(-2).map(({ jobOwnerIds }) => jobOwnerIds)).toEqual([undefined, ['ada']]);
});

test('another session’s work is not credited to the member who was running, and its content is not shown', async () => {
  const team = await start();
  team.neighbour('beside');
  const end = await team.begin('ada', 'bash', { command: './gen.sh' });
  await team.writeFile('beside', 'theirs.js', 'their words\n');
  await team.recorder.snapshot();
  await team.bash('beside', './other.sh', 'echo x > unclear.js');
  await end();
  const report = await team.audit();
  expect(creditsIn(report)).toEqual(['theirs.js:', 'unclear.js: ada outside task-1']);
  expect(summaryOf(report.teamChanges)).toEqual(['added unclear.js +1 -0']);
  expect(JSON.stringify(report)).not.toContain('their words');
});

test('two tasks in one file each show their own lines, and what was restored is no change', async () => {
  const team = await start();
  for (const [agent, edit] of [
    ['ada', 's/^line 2$/ada two/'],
    ['bob', 's/^line 20$/bob twenty/'],
    ['ada', 's/^ada two$/ada 2/;s/^line 28$/debug/'],
    ['bob', '/^line 10$/d'],
    ['ada', 's/^debug$/line 28/'],
  ])
    await team.bash(agent, `sed -i '${edit}' a/one.js`);
  await team.bash('bob', 'echo debug >> b/two.js; echo x > b/scratch.js');
  await team.bash('bob', 'git checkout b/two.js; rm b/scratch.js');
  const { changes, teamChanges } = await team.audit();
  expect(changes.map((change) => [change.taskIds, changedLines(change)])).toEqual([
    [['task-1'], ['-line 2', '+ada 2']],
    [['task-2'], ['-line 10', '-line 20', '+bob twenty']],
  ]);
  expect(summaryOf(teamChanges)).toEqual(gitSummary(team.workspace));
});

test('a change follows its task through a handover, and a subagent works for its member', async () => {
  const team = await start();
  team.subagent('helper', 'ada');
  await team.bash('helper', 'echo x > a/new.js; echo debug >> a/one.js');
  team.act('lead', 'reassign', 1, { ownerId: 'bob' });
  await team.bash('bob', 'git checkout a/one.js; echo y >> a/new.js');
  await team.bash('ada', 'echo z > a/late.js');
  expect(creditsIn(await team.audit())).toEqual([
    'a/late.js: ada',
    'a/new.js: helper task-1',
    'a/new.js: bob task-1',
  ]);
});

test('a switch or a pull is one event, a commit is noted, and an edit in the same command stays an edit', async () => {
  const team = await start();
  shell(
    team.workspace,
    'git switch -qc other; mkdir lib; for n in $(seq 200); do echo $n > lib/$n.js; done; sed -i 1d a/one.js; git add -A; git commit -qm Other; git switch -q main',
  );
  await team.restart();
  await team.bash('ada', "echo mine >> a/one.js && git commit -qam 'Add mine'");
  await team.bash('bob', 'git rebase -q other && echo more >> b/two.js && echo edited >> lib/7.js');
  const { changes, teamChanges, gitEvents } = await team.audit();
  expect(summaryOf(changes)).toEqual([
    'added lib/7.js +2 -0',
    'modified a/one.js +1 -0',
    'modified b/two.js +1 -0',
  ]);
  expect(summaryOf(teamChanges)).toEqual(summaryOf(changes));
  expect(gitEvents.filter(({ actorIds }) => actorIds.length > 0)).toMatchObject([
    { kind: 'commit', text: 'commit: Add mine', taskIds: ['task-1'] },
    { kind: 'move', files: 200, taskIds: ['task-2'] },
  ]);
});

test('hunks turn the old lines into the new ones at the numbers that they give', () => {
  const lines = fc.array(
    fc.constantFrom(...'abcdefgh').map((letter) => `${letter}\n`),
    { maxLength: 40, size: 'max' },
  );
  const edited = fc.tuple(lines, lines, lines, lines).map(([a, b, c, d]) => [
    [...a, ...b, ...c],
    [...d.slice(0, 2), ...a, ...c, ...d],
  ]);
  fc.assert(
    fc.property(edited, ([before, after]) => {
      const diff = hunksOf(blocksBetween(before, after), before, after);
      const shown = diff.hunks.flatMap((hunk, at) => numberedLines(hunk, diff.starts[at]));
      for (const line of shown)
        expect(`${line.text}\n`).toBe(line.old ? before[line.old - 1] : after[line.new - 1]);
      const without = (all, side, mark) =>
        all.filter((_, at) => !shown.some((line) => line[side] === at + 1 && line.mark === mark));
      expect(without(before, 'old', '-')).toEqual(without(after, 'new', '+'));
    }),
    { seed: 15 },
  );
  expect(unifiedLines(hunksOf(blocksBetween([], ['a\n']), [], ['a\n']))).toEqual(['@@ -0,0 +1,1 @@', '+a']);
});

test.each([
  ['an append', 'echo literal >> a/one.js', 'ada bob task-1 task-2'],
  ['an edit that finds nothing', 'sed -i s/absent/x/ a/one.js', 'ada bob task-1 task-2'],
])('%s does not take the credit for what a script added to the same file', async (_, command, credit) => {
  const team = await start();
  const end = await team.begin('bob', 'bash', { command: './gen.sh' });
  await team.bash('ada', command, `${command}; echo generated >> a/one.js`);
  await end();
  expect(creditsIn(await team.audit())).toEqual([`a/one.js: ${credit}`]);
});

test('a backup of sed’s is not the other member’s, nor is a commit that of whoever ran git status', async () => {
  const team = await start();
  const end = await team.begin('bob', 'bash', { command: 'git status; ./gen.sh' });
  await team.bash('ada', 'sed -i.bak s/line/LINE/ a/one.js');
  await team.bash('ada', 'npm version patch', 'git commit -qam Version');
  await end();
  const report = await team.audit();
  expect(creditsIn(report)).toEqual(['a/one.js: ada task-1', 'a/one.js.bak: ada bob task-1 task-2']);
  expect(report.gitEvents[0].actorIds).toEqual(['ada', 'bob']);
});

const MINE = 'seq 5 >> a/one.js; echo x > a/new.js';
test.each([
  [
    'a branch that is merged back',
    [
      ['ada', `git switch -qc work; ${MINE}; git add -A; git commit -qm x`],
      ['bob', 'git switch -q main'],
      ['bob', 'git merge -q work'],
    ],
  ],
  [
    'another’s stash and pop',
    [
      ['ada', MINE],
      ['bob', 'git stash -qu'],
      ['bob', 'git stash pop'],
    ],
  ],
  [
    'another’s formatter',
    [
      ['ada', MINE],
      ['bob', "sed -i 's/^[0-9]$/  &;/' a/one.js"],
    ],
  ],
  [
    'a commit that it resets',
    [
      ['ada', 'echo x >> b/two.js; git commit -qam x'],
      ['ada', 'git reset -q --hard HEAD~1'],
      ['ada', MINE],
    ],
  ],
])('a task’s lines are its own after %s', async (_, steps) => {
  const team = await start();
  for (const step of [...steps, ['ada', 'echo last >> a/one.js']]) await team.bash(...step);
  const { changes, teamChanges } = await team.audit();
  const own = changes.filter(({ taskIds }) => taskIds.includes('task-1'));
  expect(summaryOf(own)).toEqual(['added a/new.js +1 -0', 'modified a/one.js +6 -0']);
  expect(summaryOf(teamChanges)).toEqual(gitSummary(team.workspace));
});

test.each([
  [
    'stops at a conflict',
    ['git merge other', 'git checkout --ours a/one.js; git rm -q gone.js; git commit -qam Merge'],
  ],
  ['is squashed', ['git merge --squash -X ours other', 'git rm -q gone.js; git commit -qam Merge']],
  [
    'is committed in the same command',
    ['git merge --no-commit -X ours other; git rm -q gone.js; git commit -qam Merge'],
  ],
])('a merge that %s is one event, and an edit beside it is the member’s', async (_, commands) => {
  const cwd = makeRepository(folderWith(), {
    'a/one.js': 'start\n',
    'b/two.js': 'start\n',
    'gone.js': 'x\n',
  });
  shell(
    cwd,
    'git switch -qc other; echo theirs | tee a/one.js b/two.js b/new.js; git add -A; git commit -qm x',
  );
  shell(cwd, 'git switch -q main; echo ours > a/one.js; git commit -qam y');
  const team = await RecordedTeam.start(cwd);
  for (const command of commands) await team.bash('ada', command);
  const report = await team.audit();
  expect(creditsIn(report).filter((credit) => !credit.startsWith('a/one.js'))).toEqual([
    'gone.js: ada task-1',
  ]);
  expect(report.gitEvents.map(({ kind }) => kind)).toEqual(['move', 'commit']);
});

test('text that is not UTF-8 is counted by its bytes', async () => {
  const team = await start({ 'a/old.txt': Buffer.from([0xe9, 10]) });
  await team.bash('ada', "printf '\\xe8\\n' > a/old.txt; echo 汉字 > a/new.txt");
  const { changes } = await team.audit();
  expect(summaryOf(changes)).toEqual(gitSummary(team.workspace));
  expect(changedLines(changes[0])).toEqual(['+汉字']);
});

test('a temporary file that another’s snapshot catches is no change', async () => {
  const team = await start();
  const end = await team.begin('ada', 'bash', { command: './gen.sh' });
  await team.bash('bob', './other.sh', 'echo x > a/sedXYZ');
  shell(team.workspace, 'rm a/sedXYZ');
  await end();
  expect((await team.audit()).changes).toEqual([]);
});
