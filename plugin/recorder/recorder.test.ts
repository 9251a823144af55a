/** What the recorder keeps, and what it must leave alone. */
import { appendFileSync, existsSync, readFileSync, rmSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { folderWith } from '@/e2e/support/hub';
import { writeFiles } from '@/e2e/support/logs';
import { findingsIn, RecordedTeam } from '@/e2e/support/recorded-team';
import { creditsIn } from '@/e2e/support/recording';
import {
  filesIn,
  fingerprintOf,
  gitSummary,
  INIT_REPOSITORY,
  makeRepository,
  numbered,
  shell,
  storedText,
  summaryOf,
} from '@/e2e/support/workspaces';
import { RECORDING_LIMITS } from '@/lib/recording';
import { bytesIn } from '@/plugin/recording-folder';
import { jobOf } from './tool-calls';

const FILES = { 'a/one.js': numbered(20), 'b/two.js': numbered(20, 'row'), '.gitignore': 'dist\n' };
const repository = (more = {}) => makeRepository(folderWith(), { ...FILES, ...more });
function linkedRepository() {
  const link = join(folderWith(), 'link');
  symlinkSync(repository(), link);
  return link;
}
const gapsIn = ({ gaps }) => gaps.flatMap(({ code, message }) => (code === 'RECORDING_GAP' ? message : []));

test('the repository is not touched, and nothing that it or the workspace names is run', async () => {
  const [cwd, traps] = [repository({ '.gitattributes': '* filter=x diff=x text=auto\n' }), folderWith()];
  makeRepository(join(cwd, 'inner'), { 'x.js': 'x\n', '.gitattributes': '* filter=x\n' });
  const trap = `#!/bin/sh\ntouch ${traps}/ran\ncat\n`;
  writeFiles(cwd, {
    'bin/git': trap,
    'bin/trap': trap,
    'hooks/post-index-change': trap,
    'hooks/reference-transaction': trap,
  });
  const settings = [
    'core.fsmonitor',
    'filter.x.clean',
    'filter.x.smudge',
    'diff.external',
    'diff.x.textconv',
    'core.pager',
  ];
  const arm = `${settings.map((name) => `git config ${name} ${cwd}/bin/trap`).join(';')}; git config core.hooksPath ${cwd}/hooks`;
  shell(cwd, `chmod +x bin/* hooks/*; ${arm}; cd inner; ${arm}`);
  const before = [fingerprintOf(join(cwd, '.git')), fingerprintOf(join(cwd, 'inner/.git'))];
  vi.stubEnv('PATH', `${cwd}/bin:bin:${process.env.PATH}`);
  vi.stubEnv('GIT_INDEX_FILE', join(cwd, '.git/index'));
  onTestFinished(() => vi.unstubAllEnvs());

  const team = await RecordedTeam.start(cwd);
  await team.bash(
    'ada',
    'echo more >> a/one.js; cp b/two.js a/copy.js; echo y >> inner/x.js; touch a/{1..20}',
  );
  await team.bash('ada', 'echo again >> a/one.js');
  expect(creditsIn(await team.audit())).toEqual(
    expect.arrayContaining(['a/one.js: ada task-1', 'inner/x.js: ada task-1']),
  );
  expect([fingerprintOf(join(cwd, '.git')), fingerprintOf(join(cwd, 'inner/.git'))]).toEqual(before);
  expect(filesIn(traps)).toEqual([]);

  vi.unstubAllEnvs();
  shell(cwd, 'git status');
  expect(existsSync(join(traps, 'ran')), 'git itself springs the trap').toBe(true);
});

test('of private, large and binary files only the fact is kept, and of ignored and linked ones nothing', async () => {
  const cwd = repository({
    '.env': 'A=first-marker\n',
    'logo.png': Buffer.from('\0png-marker'),
    'c/file.txt': 'x\n',
  });
  const outside = folderWith({ 'file.txt': 'outside-marker\n' });
  writeFiles(cwd, { id_rsa: 'untracked-marker\n' });
  const team = await RecordedTeam.start(cwd);
  await team.bash(
    'ada',
    './go.sh',
    `echo B=second-marker >> .env; echo more >> logo.png; mkdir dist; echo dist-marker > dist/out.js
    yes large-marker | head -c ${RECORDING_LIMITS.fileBytes + 1} > big.txt; mv id_rsa notes.txt; rm -r c; ln -s ${outside} c; mkfifo pipe`,
  );
  await team.bash('ada', './go.sh', 'echo more >> notes.txt');
  const report = await team.audit();
  expect(report.changes.map(({ kind, path, omitted }) => `${kind} ${path} ${omitted}`)).toEqual([
    'modified .env private',
    'added big.txt large',
    'added c undefined',
    'deleted c/file.txt undefined',
    'deleted id_rsa private',
    'modified logo.png binary',
    'added notes.txt private',
  ]);
  expect(storedText(team.store) + JSON.stringify(report)).not.toMatch(/-marker/);
  expect(readFileSync(join(team.store, 'record.jsonl'), 'utf8')).not.toContain(
    shell(cwd, 'git hash-object .env').trim(),
  );
  for (const path of [team.store, join(team.store, 'blobs'), join(team.store, 'record.jsonl')])
    expect(statSync(path).mode & 0o077, path).toBe(0);
});

test('diffs are masked, keep their line numbers past a masked key, and are left out unless asked for', async () => {
  const key = `-----BEGIN RSA PRIVATE KEY-----\n${`${'MIIEow1'.repeat(9)}A\n`.repeat(4)}-----END RSA PRIVATE KEY-----\n`;
  const team = await RecordedTeam.start(
    repository({ 'a/conf.py': `${key}${numbered(10)}password = "Tr0ub4dor&3xyz"\n` }),
  );
  await team.bash('ada', './rotate.sh', "sed -i 's/Tr0ub4dor/c0rr3ctH0rse/' a/conf.py");
  const [{ diff, added }] = (await team.audit()).changes;
  expect([added, diff.starts]).toEqual([1, [{ old: 14, new: 14 }]]);
  expect(diff.hunks[0].map((line) => line.slice(0, 11))).toEqual([
    ' line 8',
    ' line 9',
    ' line 10',
    '-password =',
    '+password =',
  ]);
  expect(JSON.stringify(diff)).not.toMatch(/Tr0ub4dor|c0rr3ct/);
  expect(JSON.stringify(await team.audit({ diffs: false }))).not.toContain('line 9');
});

test('the store follows what changed, and its diffs outlive the repository and the workspace', async () => {
  const many = Object.fromEntries(
    Array.from({ length: 300 }, (_, at) => [`lib/${at}.js`, numbered(200, `file${at}`)]),
  );
  const cwd = repository(many);
  const team = await RecordedTeam.start(cwd);
  await team.bash(
    'ada',
    "sed -i 's/line 7$/seven/' a/one.js && git commit -qam Seven --amend && git tag -d start",
  );
  await team.bash('ada', 'git reflog expire --expire=now --all && git gc -q --prune=now');
  await team.recorder.settled();
  expect(filesIn(team.store).filter((path) => path.includes('blobs'))).toHaveLength(2);
  expect(await bytesIn(team.store)).toBeLessThan(40_000);
  rmSync(cwd, { recursive: true });
  rmSync(join(team.store, 'work'), { recursive: true });
  expect((await team.audit()).changes[0].diff).toMatchObject({
    starts: [{ old: 4, new: 4 }],
    hunks: [[' line 4', ' line 5', ' line 6', '-line 7', '+seven', ' line 8', ' line 9', ' line 10']],
  });
});

test.each([
  ['a repository', (cwd) => cwd],
  ['a folder of a repository', (cwd) => join(cwd, 'a')],
])('in %s, odd files come out as git has them', async (_, workspaceIn) => {
  const cwd = repository({
    'a/crlf.txt': 'a\r\nb\r\n',
    'a/run.sh': 'x\n',
    'a/same.txt': 'same\n',
    'a/end.txt': 'end\n',
    'a/folder/x': 'x\n',
  });
  shell(
    cwd,
    'mkdir a/dist; echo built > a/dist/kept.js; git add -f a/dist; git commit -qm Kept; git tag -f start',
  );
  writeFiles(cwd, { '.git/info/exclude': 'mine.txt\n' });
  const workspace = workspaceIn(cwd);
  const team = await RecordedTeam.start(workspace);
  await team.bash(
    'ada',
    './go.sh',
    `cd ${cwd}/a; printf 'a\\nb\\r\\n' > crlf.txt; chmod +x run.sh; touch same.txt empty; printf end > end.txt
    echo 汉字 > '说明 "x".md'; echo a > $'tab\\tand\\nbreak'; ln -s one.js link; echo more >> dist/kept.js; echo x > dist/new.js; echo x > mine.txt
    rm -r folder; echo file > folder; mv one.js uno.js; echo last >> uno.js`,
  );
  expect(summaryOf((await team.audit()).teamChanges)).toEqual(gitSummary(workspace));
});

test.each([
  ['is no repository', () => folderWith(FILES)],
  ['its repository ignores', () => writeFiles(join(repository(), 'dist'), FILES)],
  ['is reached through a link', linkedRepository],
])('a workspace that %s is recorded, and goes on being so once git is started in it', async (_, make) => {
  const team = await RecordedTeam.start(make());
  await team.bash('ada', "sed -i 's/line 2$/two/' a/one.js");
  await team.bash('bob', `${INIT_REPOSITORY} && rm b/two.js && git add -A && git commit -qm First`);
  const report = await team.audit();
  expect(summaryOf(report.changes)).toEqual(['deleted b/two.js +0 -20', 'modified a/one.js +1 -1']);
  expect(report.gitEvents).toMatchObject([{ kind: 'commit', actorIds: ['bob'], taskIds: ['task-2'] }]);
});

test('what is installed and then ignored is no change, and a cloned repository is one', async () => {
  const team = await RecordedTeam.start(repository());
  await team.bash('ada', 'npm install', 'mkdir node_modules; touch node_modules/{1..30}.js');
  await team.bash('ada', 'echo node_modules >> .gitignore');
  await team.bash('bob', `git clone -q ${repository()} b/vendor`);
  await team.bash('bob', 'echo more >> b/vendor/a/one.js');
  expect(summaryOf((await team.audit()).changes)).toEqual([
    'added b/vendor +- --',
    'modified .gitignore +1 -0',
    'modified b/vendor/a/one.js +1 -0',
  ]);
});

test('a worktree is watched once a member uses it, and a person’s own is not', async () => {
  const [cwd, copies] = [repository(), folderWith()];
  shell(cwd, `git worktree add -q ${copies}/persons`);
  const team = await RecordedTeam.start(cwd);
  await team.bash('ada', `git worktree add -q ${copies}/adas && git worktree add -q .agents/worktrees/inner`);
  shell(copies, 'echo mine >> persons/a/one.js');
  await team.bash('ada', `cd ${copies}/adas && ./go.sh`, `echo more >> ${copies}/adas/b/two.js`);
  await team.bash('ada', 'echo more >> .agents/worktrees/inner/a/one.js');
  expect((await team.audit()).changes).toMatchObject([
    { path: 'a/one.js', worktree: join(cwd, '.agents/worktrees/inner'), inScope: true, added: 1 },
    { path: 'b/two.js', worktree: join(copies, 'adas'), inScope: false, added: 1 },
  ]);
});

test('after a kill it goes on from its last look, past a lock and half a line, and blames nobody for the meantime', async () => {
  const cwd = repository();
  const team = await RecordedTeam.start(cwd);
  await team.bash('ada', 'echo more >> a/one.js');
  await team.recorder.settled();
  appendFileSync(join(team.store, 'record.jsonl'), '{"version":1,"type":"snaps');
  const index = filesIn(team.store).find((path) => path.endsWith('/index'));
  appendFileSync(`${index}.lock`, '');
  shell(cwd, 'echo typed >> b/two.js');
  await team.restart();
  await team.bash('ada', 'echo again >> a/one.js; touch a/{1..20}; rm a/{1..20}');
  const report = await team.audit();
  expect(creditsIn(report)).toEqual(['a/one.js: ada task-1', 'b/two.js:']);
  expect([report.recording, summaryOf(report.teamChanges)]).toEqual(['whole', gitSummary(cwd)]);
});

test.each([
  ['git is missing', /could not find git/, () => vi.stubEnv('PATH', folderWith())],
  [
    'its index is damaged',
    /could not be read/,
    ({ store }) =>
      appendFileSync(
        filesIn(store).find((path) => path.endsWith('/index')),
        'damage',
        { flag: 'w' },
      ),
  ],
  [
    'the workspace is too large',
    /more files or repositories/,
    ({ workspace }) =>
      shell(workspace, `for n in $(seq ${RECORDING_LIMITS.checkouts}); do git init -q r$n; done`),
  ],
])('when %s, the call goes on, the gap is named, and the logs speak for it', async (_, cause, harm) => {
  const team = await RecordedTeam.start(repository());
  await team.recorder.settled();
  onTestFinished(() => vi.unstubAllEnvs());
  harm(team);
  await team.writeFile('ada', 'c/stray.js', 'x\n');
  const report = await team.audit();
  expect(gapsIn(report)).toEqual([
    expect.stringMatching(/^1 call was not recorded/),
    expect.stringMatching(cause),
  ]);
  expect([report.recording, findingsIn(report)]).toEqual([
    'partial',
    ['warning write-outside-scope c/stray.js (logs)'],
  ]);
});

test.skipIf(!existsSync('/dev/full'))(
  'what a full disk kept out is found later, and credited to nobody for certain',
  async () => {
    const team = await RecordedTeam.start(repository());
    await team.recorder.settled();
    symlinkSync('/dev/full', join(team.store, 'record.jsonl'));
    await team.bash('ada', './go.sh', 'echo more >> a/one.js');
    await team.recorder.settled();
    rmSync(join(team.store, 'record.jsonl'));
    await team.bash('bob', 'echo more >> b/two.js');
    const report = await team.audit();
    expect(creditsIn(report)).toEqual(['a/one.js: ada outside task-1', 'b/two.js: bob task-2']);
    expect(gapsIn(report)).toEqual([
      expect.stringMatching(/^1 call was not recorded/),
      expect.stringMatching(/disk was full/),
    ]);
  },
);

test('a call does not wait for a git that hangs, and what it changed is not credited to it for certain', async () => {
  const [cwd, bin] = [repository(), folderWith()];
  const team = await RecordedTeam.start(cwd);
  team.holdMs = 40;
  await team.recorder.settled();
  writeFiles(bin, {
    git: `#!/bin/sh\nuntil [ -e ${bin}/go ]; do sleep 0.02; done\nexec ${shell(cwd, 'which git').trim()} "$@"\n`,
  });
  shell(bin, 'chmod +x git');
  vi.stubEnv('PATH', `${bin}:${process.env.PATH}`);
  onTestFinished(() => vi.unstubAllEnvs());
  await team.bash('ada', './go.sh', 'echo more >> a/one.js');
  shell(bin, 'touch go');
  const report = await team.audit();
  expect(creditsIn(report)).toEqual(['a/one.js: ada outside task-1']);
  expect(gapsIn(report)[1]).toMatch(/took longer/);
});

test('a copy of an ignored secret, and a secret in a repository of secrets, are private too', async () => {
  const cwd = writeFiles(repository({ '.gitignore': '.env*\n' }), {
    '.env': 'A=one-marker\n',
    '.env.local': 'B=two-marker\n',
  });
  makeRepository(join(cwd, 'secrets'), { 'db.txt': 'three-marker\n' });
  const team = await RecordedTeam.start(cwd);
  await team.bash('ada', './go.sh', 'cp .env a/copy; mv .env.local a/moved; echo more >> secrets/db.txt');
  expect((await team.audit()).changes.map(({ omitted }) => omitted)).toEqual([
    'private',
    'private',
    'private',
  ]);
  expect(storedText(team.store)).not.toContain('-marker');
});

test('a file that is ignored no longer is nobody’s addition, and its content is not kept', async () => {
  const cwd = writeFiles(repository(), { 'dist/out.js': 'built-marker\n' });
  const builtAt = Date.now();
  await expect.poll(() => Date.now() - builtAt).toBeGreaterThan(50);
  const team = await RecordedTeam.start(cwd);
  await team.bash('ada', 'rm .gitignore; mv b a/b');
  expect(creditsIn(await team.audit())).toEqual([
    '.gitignore: ada task-1',
    'a/b/two.js: ada task-1',
    'dist/out.js:',
  ]);
  expect(storedText(team.store)).not.toContain('-marker');
});

test('the files of a project that is generated with a repository of its own are listed', async () => {
  const team = await RecordedTeam.start(repository());
  await team.bash('bob', 'npm create app', `mkdir b/app; cd b/app; echo x > index.js; ${INIT_REPOSITORY}`);
  expect(creditsIn(await team.audit())).toEqual(['b/app: bob task-2', 'b/app/index.js: bob task-2']);
});

test('a command that goes on to work in the worktree that it has made is a gap', async () => {
  const team = await RecordedTeam.start(repository());
  await team.bash('ada', 'git worktree add -q .agents/worktrees/x && rm .agents/worktrees/x/b/two.js');
  const report = await team.audit();
  expect([report.recording, findingsIn(report, 'shell-write-outside-scope')]).toEqual([
    'partial',
    ['warning shell-write-outside-scope b/two.js (logs)'],
  ]);
});

test.each([
  ['nohup ./gen.sh > /dev/null 2>&1 &', 'bash'],
  ['(./watch.sh &)', 'bash'],
  ['./serve.sh &\ncurl localhost; kill %1', undefined],
  ['make &&\nmake test 2>&1', undefined],
])('%s leaves the job %s', (command, job) => {
  expect(jobOf({ name: 'bash', arguments: { command } }, { value: { exitCode: 0 } })).toBe(job);
});

test('a job that ends before its call does is not left running', async () => {
  const team = await RecordedTeam.start(repository());
  const end = await team.begin('ada', 'bash', { command: './quick.sh', run_in_background: true });
  team.recorder.endJobs('ada', 'j1');
  await end('started background job j1', 'j1');
  await team.bash('bob', './gen.sh', 'echo x > b/made.js');
  expect(creditsIn(await team.audit())).toEqual(['b/made.js: bob task-2']);
});
