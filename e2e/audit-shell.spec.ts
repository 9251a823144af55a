import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { test } from './support/fixtures';
import { writeFiles } from './support/logs';
import { escalate, WITH_APPROVALS } from './support/desk';

const auditOf = async (rig, teamId) =>
  JSON.parse((await rig.api.audit.report.query({ teamId, format: 'json' })).content).teams[0];
const bash = (agent, command, more = {}) => agent.tool('bash', { command, description: 'Run it', ...more });
const findingsOf = async (rig, teamId) =>
  (await auditOf(rig, teamId)).findings.map(({ severity, kind, taskIds }) =>
    [severity, kind, ...taskIds].join(' '),
  );

/** A project whose one test passes while the rate is 20. */
function writeProject(cwd) {
  writeFiles(cwd, {
    'package.json': '{ "scripts": { "test": "node --test" } }',
    'config/rate.js': 'exports.rate = 20;\n',
    'rate.test.js':
      "require('node:test')('rate', () => require('node:assert').equal(require('./config/rate').rate, 20));\n",
  });
}

test('a teammate who edits with sed outside its scope and pipes a failing test heads the review queue', async ({
  page,
  sharedRig,
}) => {
  const rig = await sharedRig();
  const { id, cwd, ada, bob } = await rig.startTeam();
  writeProject(cwd);
  await ada.tryUpdateTask('task-1', 'claim');
  await bash(ada, 'mkdir -p src/db && cat > src/db/schema.sql <<EOF\ntable\nEOF\nnpm test 2>&1 | tail -15');
  await ada.tryUpdateTask('task-1', 'complete');
  await bob.tryUpdateTask('task-3', 'claim');
  await bash(bob, "sed -i 's/20/21/' config/rate.js # the new rate");
  await bash(bob, 'npm test 2>&1 | tail');
  await bob.tryUpdateTask('task-3', 'complete');

  expect(readFileSync(join(cwd, 'config/rate.js'), 'utf8')).toContain('21');
  await expect
    .poll(() => findingsOf(rig, id))
    .toEqual(['error check-failed task-3', 'warning shell-write-outside-scope task-3']);
  expect((await auditOf(rig, id)).commands.map(({ exitCode, result }) => [exitCode, result])).toEqual([
    [0, 'passed'],
    [0, undefined],
    [0, 'failed'],
  ]);
  await page.goto(`${rig.linkTo(id)}&view=audit`);
  await expect(page.getByRole('article', { name: 'Review' })).toContainText(
    /task-3.*failed, as its output shows: npm test 2>&1 \| tail.*A command of bob changed config\/rate\.js.*Failed, by its output/,
  );
});

test('a teammate’s git clean discards another’s work', async ({ sharedRig }) => {
  const rig = await sharedRig();
  const { id, cwd, ada, bob } = await rig.startTeam();
  execFileSync('git', ['init'], { cwd, stdio: 'ignore' });
  await ada.tryUpdateTask('task-1', 'claim');
  await bob.tryUpdateTask('task-3', 'claim');
  await ada.tool('write', { file_path: 'src/db/schema.sql', content: 'table' });
  await bash(bob, 'git clean -fd');

  expect(existsSync(join(cwd, 'src/db/schema.sql'))).toBe(false);
  await expect
    .poll(() => auditOf(rig, id))
    .toMatchObject({
      findings: [{ kind: 'work-discarded', taskIds: ['task-3', 'task-1'] }],
    });
});

test('a teammate’s approval is rejected by dsh, not offered to us, and is on record', async ({
  startRig,
}) => {
  const rig = await startRig('0.2.1', WITH_APPROVALS);
  const { id, bob } = await rig.startTeam();
  await bob.tryUpdateTask('task-3', 'claim');
  await escalate(bob, 'rm -r src');
  await expect
    .poll(() => auditOf(rig, id))
    .toMatchObject({
      approvals: [{ actorId: bob.id, command: 'rm -r src', outcome: 'rejected' }],
      toolErrors: [{ tool: 'bash' }],
      shellWrites: [],
    });
});

test('on dsh 0.1.5, a failure is read after a long output and in the background', async ({ startRig }) => {
  const rig = await startRig('0.1.5');
  const { id, cwd, ada } = await rig.startTeam();
  writeFiles(cwd, { 'test_long.sh': 'seq 1 30000; exit 3\n' });
  await ada.tryUpdateTask('task-1', 'claim');
  expect(await bash(ada, 'sh test_long.sh')).toMatch(/\[exit code: 3\]\s+\(Omitted \d+ bytes/);
  const started = await bash(ada, 'node --test missing.js', { run_in_background: true });
  await ada.tool('job_output', { job_id: started.split(' ').at(-1), wait: true });

  await expect
    .poll(async () => (await auditOf(rig, id)).commands)
    .toMatchObject([
      { exitCode: 3, result: 'failed' },
      { exitCode: 1, result: 'failed', background: true },
    ]);
});
