import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { run } from '@/scripts/steps.mjs';
import { runCli } from '@/rig/dashboard';
import { doctor, dshPlugin } from './support/cli';
import { board, boardButton, DSH_WEB_WINDOW, selectSession, signInToDshWeb } from './support/dsh-web';
import { card, chooseOwner, connection, test } from './support/fixtures';
import { install, installTarball, publishToGit, serveInstalled } from './support/package';

// Together they take so long that one worker would be left with them at the end.
test.describe.configure({ mode: 'parallel' });

const INSTALLS = {
  'the tarball, with npm': (folder, tarball) => installTarball('npm', tarball, join(folder, 'user')),
  'the tarball, with pnpm': (folder, tarball) => installTarball('pnpm', tarball, join(folder, 'user')),
  'a git URL, with npm': async (folder) =>
    install('npm', [await publishToGit(folder), '--prefer-offline'], join(folder, 'user')),
};

for (const [source, installInto] of Object.entries(INSTALLS)) {
  test(`installed from ${source}, it serves a real Team and reassigns a task`, async ({
    page,
    scratch,
    startRig,
    tarball,
  }) => {
    test.slow(source.includes('git'), 'It installs the build tools, and builds.');
    const command = await installInto(scratch, tarball);
    const rig = await startRig('0.2.1', { connect: false });
    await run(command, ['connect'], { env: { DSH_HOME: rig.dsh.home } });
    const { title, lead } = await rig.startTeam();
    await rig.dashboard.stop();

    const served = await serveInstalled(command, rig.dsh.home);
    try {
      const missing = [];
      page.on('response', (response) => response.status() >= 400 && missing.push(response.url()));
      await page.goto(served.leadLink);
      await page.getByRole('link', { name: title }).click();
      await card(page, 'task-1', 'Ready').click();
      await (await chooseOwner(page, 'bob')).getByRole('button', { name: 'Assign to bob' }).click();
      await expect(card(page, 'task-1', 'In progress')).toContainText('bob');
      expect((await lead.listTasks())[0]).toMatchObject({ ownerName: 'bob', revision: 2 });
      const icon = await page.locator('link[rel=icon]').getAttribute('href');
      await expect(await page.request.get(new URL(icon, served.leadLink).href)).toBeOK();
      expect(missing).toEqual([]);
    } finally {
      await served.stop();
    }
  });
}

test('a global install from git, which npm would leave broken, stops and names the way that works', async ({
  scratch,
}) => {
  const args = ['--global', '--prefix', join(scratch, 'global'), await publishToGit(scratch)];
  await expect(install('npm', args, join(scratch, 'user'))).rejects.toThrow(
    'Run `npm pack` with the same URL',
  );
});

test('the package holds the build and its notices, and nothing that runs or is fetched on install', async ({
  tarball,
}) => {
  const paths = tarball.files.map(({ path }) => path);
  expect(paths.filter((path) => !/^(dist\/|README.*\.md$|LICENSE$|package\.json$)/.test(path))).toEqual([]);
  expect(
    paths.filter((path) => /\be2e\/|\.(test|spec)\.|\.(tsx?|node|so|dylib|dll)$|playwright/.test(path)),
  ).toEqual([]);

  expect(paths.filter((path) => path.includes('node_modules'))).toEqual([]);

  const { scripts, ...manifest } = JSON.parse(await readFile('package.json', 'utf8'));
  expect(paths).toContain(manifest.icon.replace('./', ''));
  expect(Object.keys(scripts).filter((name) => name.endsWith('install'))).toEqual([]);
  expect(Object.keys(manifest).filter((key) => /dependencies/i.test(key))).toEqual(['devDependencies']);

  expect(paths).toEqual(
    expect.arrayContaining(['dist/THIRD-PARTY-NOTICES.txt', 'dist/zstd.wasm.LICENSE.txt']),
  );
  const notices = (await readFile('dist/THIRD-PARTY-NOTICES.txt', 'utf8')).split('\n');
  // One library each from the CLI, the worker, the pages and the framework under them.
  for (const name of ['commander', '@zip.js/zip.js', '@xyflow/react', 'next'])
    expect(notices).toContain(name);
});

const runningBridges = (home) => readdir(join(home, 'team-dashboard', 'bridges')).catch(() => []);

test('`dsh plugin add` after connect runs one bridge and one panel, and the plugin takes over on disconnect', async ({
  context,
  page,
  startRig,
  tarball,
}) => {
  const rig = await startRig('0.2.1', { beforeStart: (dsh) => dshPlugin(dsh, 'add', tarball.path) });
  const { dsh } = rig;
  const { id, lead } = await rig.startTeam();
  expect(await runningBridges(dsh.home)).toHaveLength(1);
  expect(await doctor(dsh.home)).toMatchObject({
    exit: 0,
    bridge: expect.stringMatching(/warning: The bridge is installed twice.* disconnect/),
  });
  expect(await runCli(dsh.home, ['connect'])).toContain('Only one of the two runs');
  const dshWeb = await context.newPage();
  await dshWeb.setViewportSize(DSH_WEB_WINDOW.viewport);
  await signInToDshWeb(dshWeb, dsh);
  await selectSession(dshWeb, id);
  await expect(boardButton(dshWeb)).toHaveCount(1);

  expect(await runCli(dsh.home, ['disconnect'])).toMatch(
    /^Removed the bridge .*\n.*still has the bridge as a dsh plugin.*`dsh plugin --profile web remove dsh-team-dashboard`/,
  );
  await page.goto(rig.linkTo(id, { task: 'task-1' }));
  await (await chooseOwner(page, 'ada')).getByRole('button', { name: 'Assign to ada' }).click();
  await expect.poll(async () => (await lead.listTasks())[0].ownerName).toBe('ada');
  await expect(connection(page)).toHaveText('Live');
  await expect.poll(() => runningBridges(dsh.home)).toHaveLength(1);
  await boardButton(dshWeb).click();
  await expect(board(dshWeb).locator('[data-task="task-1"]')).toContainText('ada');

  await runCli(dsh.home, ['connect', '--no-panel']);
  await expect(dshWeb.getByText('The panel is turned off')).toBeVisible();
  await expect(boardButton(dshWeb)).toHaveCount(0);
  const headers = { referer: new URL(dsh.webUrl).origin, 'sec-fetch-site': 'same-site' };
  await expect.poll(async () => (await fetch(rig.dashboard.origin, { headers })).status).toBe(403);

  await dsh.stop();
  await dshPlugin(dsh, 'remove', 'dsh-team-dashboard');
  expect(await runCli(dsh.home, ['disconnect'])).toContain('Nothing to do');
});

for (const harness of ['0.2.1', '0.1.5'] as const) {
  test(`\`dsh plugin add\` alone connects dsh ${harness}, and connect then adds nothing`, async ({
    startRig,
    tarball,
  }) => {
    const rig = await startRig(harness, {
      connect: false,
      beforeStart: (dsh) => dshPlugin(dsh, 'add', tarball.path),
    });
    const { dsh } = rig;
    const { id } = await rig.startTeam();

    expect(await runCli(dsh.home, ['connect'])).toMatch(/^[^\n]*nothing was added[^\n]*\nThe bridge records/);
    expect(await readdir(join(dsh.home, 'profiles', 'web'))).not.toContain('team-dashboard-bridge');
    expect(await doctor(dsh.home)).toMatchObject({
      exit: 0,
      bridge: expect.stringMatching(/^ok: .* from `dsh plugin`\.$/),
      dsh: expect.stringMatching(/^ok: .* is connected\.$/),
      teams: 'ok: Agent Teams is on.',
    });
    const reassign = { teamId: id, taskId: 'task-1', expectedRevision: 1, ownerId: id };
    expect(await rig.api.task.reassign.mutate(reassign)).toMatchObject({ ownerName: 'lead' });
  });
}
