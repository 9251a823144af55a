/** The recorder inside a real dsh. */
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { recordedTeamIds, recordingFolder } from '@/plugin/recording-folder';
import { runCli } from '@/rig/dashboard';
import { violationsOn } from './support/axe';
import { cli, doctor } from './support/cli';
import { card, test } from './support/fixtures';
import { bash, creditsIn, reportOf, writeWithTool } from './support/recording';
import { fingerprintOf, gitSummary, numbered, shell, summaryOf } from './support/workspaces';

const files = {
  'src/db/schema.js': numbered(40),
  'src/db/seed.js': numbered(5, 'seed'),
  'src/app.js': 'const  a = 1;\n',
  'src/old.js': numbered(8, 'old'),
  'test/schema.test.js': "require('node:test')('fails', () => process.exit(1));\n",
  'test/app.test.js': "require('node:test')('passes', () => {});\n",
  'tools/format.sh': "sed -i 's/  */ /g' src/*.js\n",
  '.gitignore': 'node_modules\n',
};
const credits = (rig, id) => expect.poll(async () => creditsIn(await reportOf(rig, id)));

for (const harness of ['0.2.1', '0.1.5', 'tree'] as const) {
  test(`on dsh ${harness}, what a task’s shell really did is recorded, and the repository is left alone`, async ({
    sharedRig,
  }) => {
    const rig = await sharedRig(harness);
    const { id, cwd, ada, bob } = await rig.startTeam('live', { files });
    await ada.service('updateTask', { taskId: 'task-1', expectedRevision: 1, action: 'claim' });
    const before = fingerprintOf(join(cwd, '.git'));
    await bash(
      ada,
      "mkdir node_modules; echo x > node_modules/x.js; node -e \"fs.writeFileSync('package-'+'lock.json', '{}\\n')\"",
    );
    await bash(ada, 'sh tools/format.sh');
    for (const line of [7, 8]) await bash(ada, `sed -i 's/^line ${line}$/changed ${line}/' src/db/schema.js`);
    await bash(bob, 'echo note > notes.md');
    await credits(rig, id).toContain(`notes.md: ${harness === 'tree' ? bob.id : 'bob'}`);
    expect(fingerprintOf(join(cwd, '.git'))).toEqual(before);

    await bash(
      ada,
      'git mv src/old.js src/new.js && git rm -q test/schema.test.js && git commit -qam "Tidy up"',
    );
    await bash(ada, 'node --test 2>&1 | tail -12');
    await ada.service('updateTask', { taskId: 'task-1', expectedRevision: 2, action: 'complete' });
    await expect
      .poll(async () => (await reportOf(rig, id)).findings.map(({ kind }) => kind))
      .toContain('tests-weakened');
    const { recording, changes, teamChanges, gitEvents, findings } = await reportOf(rig, id);
    expect([recording, summaryOf(teamChanges)]).toEqual(['whole', gitSummary(cwd)]);
    const own = changes.filter(({ taskIds }) => taskIds.length > 0);
    expect(own.map(({ path, actorIds, inScope }) => [path, actorIds, inScope])).toEqual([
      ['package-lock.json', [ada.id], false],
      ['src/app.js', [ada.id], false],
      ['src/db/schema.js', [ada.id], true],
      ['src/new.js', [ada.id], false],
      ['test/schema.test.js', [ada.id], false],
    ]);
    expect(own[2]).toMatchObject({ added: 2, removed: 2, diff: { starts: [{ old: 4, new: 4 }] } });
    expect(gitEvents).toMatchObject([
      { kind: 'commit', commit: shell(cwd, 'git rev-parse HEAD').trim(), taskIds: ['task-1'] },
    ]);
    expect(
      findings.filter(({ kind }) => kind === 'shell-write-outside-scope').map(({ basis }) => basis),
    ).toEqual(Array(5).fill('recorder'));
  });
}

test('code mode, a subagent, a worktree and a background job are covered, and a session in no Team is not', async ({
  startRig,
}) => {
  const rig = await startRig('0.2.1');
  const alone = await rig.startLead({ files });
  await bash(alone.lead, 'echo x > alone.js');

  const coded = await rig.startLead({ files, preset: 'ptc' });
  await coded.lead.service('createTask', { subject: 'Code', description: 'Code.' });
  await coded.lead.service('updateTask', { taskId: 'task-1', expectedRevision: 1, action: 'claim' });
  const code = `await tools.bash({ command: 'sh tools/format.sh', description: 'Format' });
    await tools.write({ file_path: 'made.js', content: 'x' });`;
  await coded.lead.tool('run_code', { code, description: 'Work' });
  await credits(rig, coded.lead.id).toEqual(['made.js: lead task-1', 'src/app.js: lead task-1']);

  const { id, cwd, lead, ada } = await rig.startTeam('live', { files });
  await lead.tryUpdateTask('task-3', 'claim');
  const helper = rig.dsh.agent(
    (await lead.tool('subagent', { description: 'Help', prompt: 'Help.' })).replace('started subagent ', ''),
  );
  await bash(helper, 'sh tools/format.sh');
  await ada.tryUpdateTask('task-1', 'claim');
  await bash(ada, 'git worktree add -q .agents/worktrees/try');
  await ada.tool('working_directory', { cd: '.agents/worktrees/try' });
  await bash(ada, 'sh tools/format.sh');
  await bash(ada, `until [ -e ${cwd}/node_modules ]; do sleep 0.05; done; echo x > ${cwd}/src/db/late.js`, {
    run_in_background: true,
  });
  shell(cwd, 'mkdir node_modules');
  await credits(rig, id).toEqual([
    `src/app.js: ${helper.id} task-3`,
    'src/app.js: ada task-1',
    'src/db/late.js: ada task-1',
  ]);
  expect((await reportOf(rig, id)).changes[1].worktree).toBe(join(cwd, '.agents/worktrees/try'));
  expect((await recordedTeamIds(rig.dsh.home)).sort()).toEqual([id, coded.lead.id].sort());
});

test('it records with no dashboard, outlives a kill, stops at its limit, and is turned off and pruned on request', async ({
  startRig,
}) => {
  const rig = await startRig('0.2.1');
  const { home } = rig.dsh;
  const { id, cwd, lead, ada } = await rig.startTeam('live', { files });
  const audited = async () => JSON.parse((await cli(home, ['audit', '--format', 'json'])).stdout).teams[0];
  await rig.dashboard.stop();
  await ada.tryUpdateTask('task-1', 'claim');
  await bash(ada, 'sh tools/format.sh');
  void bash(ada, 'echo x > "$(basename x/cut.js)"; sleep 60').catch(() => undefined);
  await expect.poll(() => existsSync(join(cwd, 'cut.js'))).toBe(true);
  await expect.poll(async () => (await audited()).commands.length).toBe(2);
  await rig.dsh.stop('SIGKILL');
  await rig.dsh.start();
  await rig.dsh.rig.prompt(id, 'Go on.');
  await bash(lead, 'echo x > after.js');
  await expect
    .poll(async () => creditsIn(await audited()))
    .toEqual(['after.js: lead', 'cut.js: ada outside task-1', 'src/app.js: ada task-1']);
  expect((await doctor(home)).record).toMatch(/^ok: Recordings: 1, which take \d+ KB of 2048 MB/);

  expect(await runCli(home, ['connect', '--record-limit', '0.001'])).toContain(
    join(home, 'team-dashboard', 'changes'),
  );
  await bash(lead, 'echo x > over.js');
  await expect
    .poll(async () => (await audited()).gaps.map(({ message }) => message).join())
    .toContain('size limit');
  expect((await doctor(home)).record).toMatch(/^warning: Recording has stopped.*prune/);

  expect(await runCli(home, ['connect', '--no-record', '--record-limit', '100'])).toContain(
    'Recording is off',
  );
  const stored = fingerprintOf(recordingFolder(home, id));
  await writeWithTool(lead, cwd, 'off.js', 'x\n');
  await expect.poll(async () => (await audited()).writes.map(({ path }) => path)).toEqual(['off.js']);
  for (const args of [[], ['--older-than', '1'], ['--team', id, '--dry-run']])
    await runCli(home, ['prune', ...args]);
  expect(fingerprintOf(recordingFolder(home, id))).toEqual(stored);
  expect(await cli(home, ['prune', '--team', 'nobody'])).toMatchObject({ status: 2 });
  expect(await runCli(home, ['prune', '--team', id])).toContain('Removed 1 of 1');
  expect(await audited()).toMatchObject({ recording: 'none', changes: [] });

  await runCli(home, ['connect']);
  await bash(lead, 'true');
  await bash(lead, 'echo x > again.js');
  await expect.poll(async () => creditsIn(await audited())).toEqual(['again.js: lead']);
});

test('a card counts its changes, a change in another’s scope can be stopped from the attention list, and its diff has line numbers', async ({
  page,
  sharedRig,
}) => {
  const rig = await sharedRig();
  const { id, lead, ada, bob } = await rig.startTeam('live', { files });
  await lead.service('updateTask', {
    taskId: 'task-3',
    expectedRevision: 1,
    action: 'edit',
    writeScopes: ['src/app.js'],
  });
  await ada.tryUpdateTask('task-1', 'claim');
  await bob.tryUpdateTask('task-3', 'claim');
  await page.goto(rig.linkTo(id));
  await bash(ada, "sed -i 's/^line 17$/seventeen/' src/db/schema.js");
  await expect(card(page, 'task-1')).toContainText(/1 file\s*\+1 −1/);
  const item = page
    .getByRole('listitem')
    .filter({ hasText: 'ada has changed files in the scopes of task-3' });
  await expect(item).toHaveCount(0);

  await bash(ada, 'sh tools/format.sh');
  await expect(item).toContainText('src/app.js was changed under task-1, while bob holds task-3.');
  expect(await runCli(rig.dsh.home, ['status'])).toContain('ada has changed files in the scopes of task-3');
  await page.getByRole('tab', { name: 'Scopes' }).click();
  await expect(page.locator('[data-changed="task-1"] li')).toHaveText([
    /src\/app.js.*running task-3.*Out of scope/,
    /schema.js.*In scope/,
  ]);
  expect(await violationsOn(page)).toEqual([]);
  await item.getByRole('button', { name: 'Interrupt' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Interrupt' }).click();
  await expect.poll(() => rig.dsh.rig.runningAgents()).not.toContain(ada.id);

  await page.goto(rig.linkTo(id, { task: 'task-1' }));
  await expect(page.getByRole('region', { name: 'Findings' })).toContainText('Seen by the recorder');
  await page
    .getByRole('region', { name: 'Files changed' })
    .getByRole('button', { name: /schema/ })
    .click();
  await expect(page.getByRole('figure')).toContainText('1616line 1617line 1717seventeen');
  expect(await violationsOn(page)).toEqual([]);
  for (const format of ['md', 'html', 'csv'] as const) {
    const report = (diffs) =>
      rig.api.audit.report.query({ teamId: id, format, diffs }).then(({ content }) => content);
    expect(await report(true)).toContain('@@ -14,7 +14,7 @@');
    expect(await report(false)).not.toContain('line 16');
  }
});
