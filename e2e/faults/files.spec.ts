import { createHash } from 'node:crypto';
import { chmod, readdir, readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { loadTokens } from '@/server/auth/tokens';
import { runCli, startDashboard } from '@/rig/dashboard';
import { startProbedDashboard } from '@/rig/dashboard-probe';
import { apiOf, teamOf } from '../support/api';
import { card, chooseOwner } from '../support/fixtures';
import { churn, limitFileSize, logOf, reviewable, seededIntegers, skipWithout, test } from './support';

const WAY_OUT = /cannot be written \(E[A-Z]+.*--data-dir/;

async function expectWritesRefused(api, { id: teamId, lead }, tab) {
  const [before] = await lead.listTasks();
  const dialog = await chooseOwner(tab, 'bob');
  await dialog.getByRole('button', { name: 'Assign to bob' }).click();
  await expect(dialog.getByRole('alert')).toContainText('The action was not sent');
  await expect(dialog.getByRole('alert')).toContainText(WAY_OUT);
  expect((await lead.listTasks())[0]).toEqual(before);

  const refused = {
    message: expect.stringMatching(WAY_OUT),
    data: { code: 'PRECONDITION_FAILED', reason: 'DATA_UNWRITABLE' },
  };
  await expect(api.attention.setThresholds.mutate({ quiet: 77 })).rejects.toMatchObject(refused);
  expect((await teamOf(api, teamId)).thresholds.quiet).not.toBe(77);

  const verdict = await reviewable(lead);
  await expect(card(tab, verdict.taskId, 'Completed')).toBeVisible();
  await expect(api.audit.review.mutate(verdict)).rejects.toMatchObject(refused);
  expect((await api.audit.get.query({ teamId })).verdicts).toEqual([]);
}

/** The dialog is still open, and the same click now works. */
async function expectWritesAccepted(api, { id: teamId }, tab) {
  await tab.getByRole('button', { name: 'Assign to bob' }).click();
  await expect(tab.getByRole('dialog').getByRole('status')).toContainText('Assigned to bob');
  expect(await api.team.journal.query({ teamId })).toContainEqual(
    expect.objectContaining({
      action: expect.objectContaining({ kind: 'reassign' }),
      outcome: expect.objectContaining({ status: 'applied' }),
    }),
  );
  expect(await api.attention.setThresholds.mutate({ quiet: 77 })).toMatchObject({ quiet: 77 });
}

test('with the data folder full the board stays live, and actions say why they are not sent', async ({
  team,
  scratch,
  startProbed,
  openTab,
  converge,
}) => {
  skipWithout('prlimit');
  const dashboard = await startProbed();
  const tab = await openTab(dashboard, team.id, 'task-1');

  await limitFileSize(dashboard.process.pid, seededIntegers(1, 5, 40)[0]);
  await expectWritesRefused(apiOf(dashboard), team, tab);
  expect(await readFile(join(scratch, 'journal.jsonl'), 'utf8')).toMatch(/^\{[^\n]+$/);
  await churn(team.lead);
  await converge(team.lead);

  await limitFileSize(dashboard.process.pid, 'unlimited');
  await expectWritesAccepted(apiOf(dashboard), team, tab);
  await converge(team.lead);
});

test('a read-only data folder serves with the tokens that it has, and without them says what to do', async ({
  team,
  scratch,
  own,
  openTab,
  converge,
}) => {
  test.skip(process.platform === 'win32', 'A folder has no mode on Windows');
  // Root ignores a folder's mode, unless it gives up the capability to.
  const isRoot = process.getuid() === 0;
  if (isRoot) skipWithout('setpriv');
  const asAnyUser = isRoot ? ['setpriv', '--bounding-set=-dac_override', '--inh-caps=-dac_override'] : [];
  const start = () =>
    own(
      startDashboard(team.rig.dsh.home, ['--port', '0', '--data-dir', scratch], {
        node: [...asAnyUser, process.execPath],
      }),
    );

  await chmod(scratch, 0o500);
  await expect(start()).rejects.toThrow(/tokens cannot be kept in .*EACCES.*--data-dir/);
  await chmod(scratch, 0o700);
  await loadTokens(scratch, false);
  await chmod(scratch, 0o500);
  const dashboard = await start();
  const tab = await openTab(dashboard, team.id, 'task-1');
  await expectWritesRefused(apiOf(dashboard), team, tab);
  await churn(team.lead);
  await converge(team.lead);

  await chmod(scratch, 0o700);
  await expectWritesAccepted(apiOf(dashboard), team, tab);
  await converge(team.lead);
});

test('with no bridge, and a watcher that misses every event or gets no watch, the pages stay current, and the watches come back', async ({
  startRig,
  own,
  openTab,
  converge,
}) => {
  const rig = await startRig('0.2.1', { connect: false });
  const start = (fault) => own(startProbedDashboard(rig.dsh.home, ['--port', '0'], fault));
  const [deaf, exhausted] = [await start('deaf'), await start('exhausted')];
  const { id, lead } = await rig.startTeam('no-bridge');
  for (const dashboard of [deaf, exhausted]) await openTab(dashboard, id);
  for (let round = 0; round < 2; round += 1) {
    await churn(lead);
    await converge(lead);
  }
  expect((await deaf.probe.watchFaults()).dropped).toBeGreaterThan(0);
  expect((await exhausted.probe.watchFaults()).refused).toBeGreaterThan(0);

  expect((await exhausted.probe.counts(id)).watchers).toBe(0);
  await exhausted.probe.endWatchFault();
  await expect.poll(async () => (await exhausted.probe.counts(id)).watchers).toBeGreaterThan(0);
});

test('viewing a Team in every way leaves dsh’s logs byte-identical, a torn one included', async ({
  probedTeam: { rig, id: teamId, lead, ada },
  dshProbe,
  openTab,
}) => {
  const { home } = rig.dsh;
  await ada.tryUpdateTask('task-1', 'claim');
  await churn(lead);
  // dsh repairs a torn log when it loads one, so a view that had it load the Lead would show here.
  await rig.dashboard.stop();
  const died = new Promise((resolve) => rig.dsh.onExit(resolve));
  await (await dshProbe.inDsh()).dieInWrite({ path: await logOf(home, teamId), share: 0.5 });
  void lead.service('createTask', { subject: 'Torn', description: 'Never finished.' });
  await died;
  await rig.dsh.stop();
  await rig.dsh.start();

  async function sessionFiles() {
    const names = await readdir(join(home, 'sessions'), { recursive: true });
    const describe = async (name) => {
      const path = join(home, 'sessions', name);
      const stats = await stat(path);
      const hash =
        stats.isFile() &&
        createHash('sha256')
          .update(await readFile(path))
          .digest('hex');
      return { name, hash, mtimeMs: stats.mtimeMs };
    };
    return Promise.all(names.sort().map(describe));
  }
  const before = await sessionFiles();
  expect(before.filter(({ name }) => name.endsWith('.zstd'))).toHaveLength(3);

  await rig.restartDashboard();
  const tab = await openTab(rig.dashboard, teamId, 'task-1');
  await expect(tab.getByRole('region', { name: 'History' })).toContainText('nobody → ada');
  await tab.keyboard.press('Escape');
  await expect(tab.getByRole('button', { name: 'Load the Lead…' })).toBeVisible();
  const views = await tab.getByRole('tab').all();
  expect(views.length).toBeGreaterThanOrEqual(3);
  for (const view of views) {
    await view.click();
    await expect(view).toHaveAttribute('aria-selected', 'true');
  }
  for (const query of [rig.api.team.messages, rig.api.team.foreignClaims, rig.api.neighbours.list])
    await query.query({ teamId });
  for (const command of ['status', 'audit']) await runCli(home, [command]);
  await rig.dashboard.stop();
  expect(await sessionFiles()).toEqual(before);
});
