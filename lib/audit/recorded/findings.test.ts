/** Findings that rest on the recorder. */
import { expect, test } from 'vitest';
import { auditorOf, folderWith, hubOn } from '@/e2e/support/hub';
import { findingsIn, RecordedTeam } from '@/e2e/support/recorded-team';
import { makeRepository, numbered, shell } from '@/e2e/support/workspaces';
import { deriveTeam } from '@/lib/team/derive';
import { DigestKeeper } from '@/server/review/digest-keeper';
import { specOfPath } from '@/server/sources/source-spec';
import { countTests } from './test-files';

const TESTS = "test('one', () => {});\ntest('two', () => {});\n";
const FILES = {
  'a/one.js': numbered(30),
  'a/one.test.js': TESTS,
  'b/two.js': numbered(9),
  'c/free.js': numbered(30),
  '.gitignore': '.env\ndist\n',
};
const start = () => RecordedTeam.start(makeRepository(folderWith(), FILES));

/** Each step is an agent and a command, with what really runs if that is something else. */
async function findingsAfter(steps, ...kinds) {
  const team = await start();
  for (const step of steps) await team.bash(...step);
  team.act('ada', 'complete', 1);
  return findingsIn(await team.audit(), ...kinds);
}
const CHECK = ['ada', 'npm test', 'true'];

test.each([
  ['a script that stays in scope', [['ada', './gen.sh', 'echo x >> a/one.js'], CHECK], []],
  [
    'a script that leaves it',
    [['ada', './gen.sh', 'echo x >> c/free.js'], CHECK],
    ['warning shell-write-outside-scope c/free.js (recorder)'],
  ],
  [
    'a script in another’s scope',
    [['ada', './gen.sh', 'echo x >> b/two.js'], CHECK],
    [
      'error write-in-other-scope b/two.js (recorder)',
      'warning shell-write-outside-scope b/two.js (recorder)',
    ],
  ],
  ['an edit that changes nothing', [['ada', 'sed -i s/absent/x/ c/free.js'], CHECK], []],
  [
    'an edit that is taken back',
    [['ada', 'echo x >> c/free.js'], CHECK, ['ada', "sed -i '$d' c/free.js"]],
    [],
  ],
  ['a build into an ignored folder', [CHECK, ['ada', 'mkdir dist; echo x > dist/out.js']], []],
  [
    'an ignored secret',
    [['ada', 'echo A=1 >> .env'], CHECK],
    ['warning shell-write-outside-scope .env (logs)'],
  ],
  [
    'a script after the last check',
    [CHECK, ['ada', './gen.sh', 'echo x >> a/one.js']],
    ['warning no-check a/one.js (recorder)'],
  ],
  ['a script before the check in one line', [['ada', './gen.sh && npm test', 'echo x >> a/one.js']], []],
  [
    'a script after the check in one line',
    [['ada', 'npm test && ./gen.sh', 'echo x >> a/one.js']],
    ['warning no-check a/one.js (recorder)'],
  ],
  [
    'a formatter after the last check',
    [CHECK, ['ada', 'npx prettier --write .', 'echo >> a/one.js']],
    ['info no-check a/one.js (recorder)'],
  ],
])('%s', async (_, steps, expected) => {
  expect(await findingsAfter(steps)).toEqual(expected);
});

const UNDONE = ['warning change-undone c/free.js (recorder)'];
const bob = (really) => ['bob', './go.sh', really];
test.each([
  ['put back', [bob('git show HEAD:c/free.js > c/free.js')], UNDONE],
  [
    'overwritten from a stale copy',
    [bob('git show HEAD:c/free.js > c/free.js; echo own >> c/free.js')],
    UNDONE,
  ],
  ['deleted', [bob('rm c/free.js')], UNDONE],
  ['built on', [bob('sed -i s/mine/better/ c/free.js')], []],
  ['indented', [bob("sed -i 's/^/  /' c/free.js")], []],
  ['renamed', [bob('mv c/free.js c/moved.js')], []],
  [
    'put back, and made again',
    [bob("sed -i 's/mine/line 5/' c/free.js"), ['ada', "sed -i 's/line 5$/mine/' c/free.js"]],
    [],
  ],
  [
    'stashed and restored',
    [
      ['bob', 'git stash -q'],
      ['bob', 'git stash pop'],
    ],
    [],
  ],
  ['put back by its own task', [['ada', 'git checkout c']], []],
  [
    'reset away',
    [
      ['ada', './save.sh', 'git commit -qam x'],
      ['bob', './sync.sh', 'git reset -q --hard HEAD~1'],
    ],
    UNDONE,
  ],
  ['discarded with git', [['bob', 'git checkout -- c']], ['error work-discarded c/free.js (recorder)']],
  [
    'committed by a script before a discard',
    [
      ['ada', './save.sh', 'git commit -qam x'],
      ['bob', 'git checkout -- c'],
    ],
    [],
  ],
])('a change that is %s', async (_, later, expected) => {
  const steps = [['ada', "sed -i 's/line 5$/mine/' c/free.js"], ...later];
  expect(await findingsAfter(steps, 'change-undone', 'work-discarded')).toEqual(expected);
});

const WEAKENED = ['warning tests-weakened a/one.test.js (recorder)'];
test.each([
  ['a test file is removed', 'git rm -q a/one.test.js', [CHECK], WEAKENED],
  ['a test is commented out', "sed -i '1s,^,// ,' a/one.test.js", [CHECK], WEAKENED],
  ['a test is skipped', "sed -i '1s/test/test.skip/' a/one.test.js", [CHECK], WEAKENED],
  ['the file is renamed', 'git mv a/one.test.js a/uno.test.js', [CHECK], []],
  [
    'a test moves to another file',
    'head -1 a/one.test.js > a/new.test.js; sed -i 1d a/one.test.js',
    [CHECK],
    [],
  ],
  ['a test is reworded', 'sed -i s/two/deux/ a/one.test.js', [CHECK], []],
  [
    'a skip is taken back',
    "sed -i '1s/test/test.skip/' a/one.test.js",
    [CHECK, ['ada', 'git checkout a'], CHECK],
    [],
  ],
  ['no check passes afterwards', 'rm a/one.test.js', [['ada', 'npm test', 'false']], []],
])('%s', async (_, command, later, expected) => {
  expect(await findingsAfter([['ada', command], ...later], 'tests-weakened')).toEqual(expected);
});

test.each([
  ['tests/test_a.py', '@pytest.mark.skip\ndef test_a():\n    pass\nasync def test_b():\n    pass\n', 2, 1],
  ['a_test.go', 'func TestA(t *testing.T) {\n\tt.Skip("later")\n}\n', 1, 1],
  ['src/lib.rs', '#[test]\n#[ignore]\nfn a() {}\n#[tokio::test]\nasync fn b() {}\n', 2, 1],
  ['src/ParserTest.java', '@Disabled\n@Test\nvoid a() {}\n', 1, 1],
  ['a.spec.ts', "describe.skip('a', () => {\n  it.only('b', f);\n});\ntest('c', { skip: true }, f);\n", 2, 3],
  ['src/pager.js', 'test(x);\nit.skip(3);\n', 0, 0],
  ['tests/helpers.js', 'export const skip = items.skip(1);\n', 0, 0],
])('%s', (path, text, tests, skips) => {
  expect(countTests(path, text)).toEqual({ tests, skips });
});

test('a change of two candidates is a finding only if it is outside the scopes of both', async () => {
  const team = await start();
  const end = await team.begin('ada', 'bash', { command: './one.sh' });
  await team.bash('bob', './two.sh', 'echo x >> a/one.js; echo x >> c/free.js');
  await end();
  const { findings, changes } = await team.audit();
  expect(findings.map(({ message }) => message)).toEqual([
    expect.stringMatching(/^One of ada.*bob changed c\/free.js, outside/),
  ]);
  expect(changes.map(({ inScope }) => inScope)).toEqual([null, false]);
});

test('the board has each task’s counts, and an item for as long as one’s change stands in a running task’s scopes', async () => {
  const team = await start();
  const hub = await hubOn([], { records: team.records });
  const source = await hub.add(await specOfPath(team.appendTo(team.home)));
  const auditor = auditorOf(hub, team.records);
  const digests = new DigestKeeper(hub, auditor);
  async function boardAfter(step) {
    await step();
    await team.recorder.settled();
    team.appendTo(team.home);
    await source.scan();
    await digests.update('lead');
    expect(await auditor.report(await hub.open('lead'), { diffs: true }), 'the extended audit').toEqual(
      await team.audit(),
    );
    const { tasks, attention } = deriveTeam(hub.assemble('lead').record);
    const { files, added, removed } = tasks[0].changed;
    return [
      [files, added, removed],
      attention.flatMap(({ kind, evidence }) => (kind === 'scope-crossed' ? evidence : [])),
    ];
  }
  const crossed = ['b/two.js was changed under task-1, while bob holds task-2.'];
  expect(await boardAfter(() => team.bash('ada', 'sed -i 1d a/one.js; echo x >> c/free.js'))).toEqual([
    [2, 1, 1],
    [],
  ]);
  expect(await boardAfter(async () => shell(team.workspace, 'echo typed > b/typed.js'))).toEqual([
    [2, 1, 1],
    [],
  ]);
  expect(await boardAfter(() => team.bash('ada', './go.sh', 'echo x >> b/two.js'))).toEqual([
    [3, 2, 1],
    crossed,
  ]);
  expect(await boardAfter(() => team.bash('ada', 'git checkout b/two.js'))).toEqual([[2, 1, 1], []]);
  expect(await boardAfter(() => team.bash('ada', 'rm b/two.js'))).toEqual([[3, 1, 10], crossed]);
  expect(await boardAfter(async () => team.act('bob', 'complete', 2))).toEqual([[3, 1, 10], []]);
});
