import { cp, mkdir, readdir, readFile, rm, stat, symlink, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { expect } from '@playwright/test';
import { run } from '@/scripts/steps.mjs';
import { runCli } from '@/rig/dashboard';
import { card, connection, test } from './support/fixtures';

async function contentsOf(folder) {
  const entries = await readdir(folder, { recursive: true, withFileTypes: true });
  const files = entries.filter((entry) => entry.isFile()).map((entry) => join(entry.parentPath, entry.name));
  return Object.fromEntries(
    await Promise.all(files.map(async (file) => [file, await readFile(file, 'base64')])),
  );
}

test('with dsh stopped the Team is still readable, says why actions are off, and its logs stay untouched', async ({
  page,
  startRig,
}) => {
  const rig = await startRig('0.2.1');
  const { id, title, ada } = await rig.startTeam();
  await ada.tryUpdateTask('task-1', 'claim');
  await page.goto(rig.linkTo(id));
  await expect(card(page, 'task-1', 'In progress')).toContainText('Working');

  await rig.dsh.stop('SIGKILL');
  await expect(connection(page)).toHaveText('Logs only');
  await expect(page.getByRole('main')).toContainText(
    /Following the logs only since .*No running dsh is connected/,
  );
  await expect(card(page, 'task-1', 'In progress')).toContainText('adaLast seen mid-turn');
  const logs = await contentsOf(join(rig.dsh.home, 'sessions'));

  // A dashboard that never saw this dsh, and finds the file that its bridge left behind.
  await rig.restartDashboard();
  await page.goto(rig.dashboard.links.lead);
  await page.getByRole('link', { name: title }).click();
  await card(page, 'task-1', 'In progress').click();
  await expect(page.getByRole('region', { name: 'Owner' })).toContainText('No running dsh is connected');
  await expect(page.getByRole('button', { name: 'Reassign…' })).toBeDisabled();
  await expect(
    rig.api.task.reassign.mutate({ teamId: id, taskId: 'task-1', expectedRevision: 2, ownerId: null }),
  ).rejects.toMatchObject({
    data: { code: 'PRECONDITION_FAILED', reason: 'BRIDGE_UNAVAILABLE' },
  });
  expect(await contentsOf(join(rig.dsh.home, 'sessions'))).toEqual(logs);
});

test('a page that loses the dashboard says since when, keeps its board, and catches up by itself', async ({
  page,
  sharedRig,
}) => {
  const rig = await sharedRig();
  const { id, ada } = await rig.startTeam();
  await page.goto(rig.linkTo(id));
  await expect(connection(page)).toHaveText('Live');

  await rig.dashboard.stop();
  await expect(connection(page)).toHaveText('Disconnected');
  await expect(page.getByRole('main')).toContainText(/Disconnected since \d+:\d\d/);
  await ada.tryUpdateTask('task-1', 'claim');
  await expect(card(page, 'task-1', 'Ready')).toBeVisible();

  await rig.restartDashboard();
  await expect(connection(page)).toHaveText('Live');
  await expect(card(page, 'task-1', 'In progress')).toContainText('ada');

  await rig.restartDashboard(['--rotate-tokens']);
  await expect(page.getByRole('main')).toContainText('Your access has ended');
});

test('connect reaches a running dsh and outlives the dashboard’s files, and disconnect undoes it', async ({
  page,
  startRig,
}) => {
  const rig = await startRig('0.2.1', { connect: false });
  const { home } = rig.dsh;
  const patchFile = join(home, 'profiles', 'web', 'cordis.patch.yml');
  const usersPatch = "- id: tool-web   # no browsing\n  disabled: !!js 'true'\n";
  await writeFile(patchFile, `\ufeff${usersPatch}`);
  const { id, ada } = await rig.startTeam('no-bridge');
  await page.goto(rig.linkTo(id));
  await expect(connection(page)).toHaveText('Logs only');
  await ada.tryUpdateTask('task-1', 'claim');
  await expect(card(page, 'task-1', 'In progress')).toContainText('ada');

  // From a copy of the dashboard that is then deleted, with no pnpm and no dsh on PATH.
  const copy = join(rig.folder, 'dashboard');
  await mkdir(copy);
  for (const part of ['dist', 'package.json']) await cp(part, join(copy, part), { recursive: true });
  await symlink(resolve('node_modules'), join(copy, 'node_modules'), 'junction');
  await run(process.execPath, [join(copy, 'dist', 'cli.js'), 'connect'], {
    env: { DSH_HOME: home, PATH: '' },
  });
  await rm(copy, { recursive: true });
  await expect(connection(page)).toHaveText('Live');

  const connected = await readFile(patchFile, 'utf8');
  expect(connected.startsWith(usersPatch)).toBe(true);
  const bridges = join(home, 'team-dashboard', 'bridges');
  if (process.platform !== 'win32')
    expect((await stat(join(bridges, ...(await readdir(bridges))))).mode & 0o077).toBe(0);

  await rig.dsh.stop();
  await expect(connection(page)).toHaveText('Logs only');
  await rig.dsh.start();
  await rig.dsh.rig.resume(id);
  await expect(connection(page)).toHaveText('Live');
  expect(await runCli(home, ['connect'])).toContain('already');
  expect(await readFile(patchFile, 'utf8')).toBe(connected);

  await runCli(home, ['disconnect']);
  await expect(connection(page)).toHaveText('Logs only');
  expect(await readFile(patchFile, 'utf8')).toBe(usersPatch);
  await expect.poll(() => readdir(bridges)).toEqual([]);
  expect(await readdir(join(home, 'profiles', 'web'))).not.toContain('team-dashboard-bridge');
});
