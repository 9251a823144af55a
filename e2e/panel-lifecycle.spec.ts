import { execFile } from 'node:child_process';
import { appendFile, cp, readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect } from '@playwright/test';
import { CLI, runCli, startDashboard } from '@/rig/dashboard';
import { doctor } from './support/cli';
import {
  board,
  boardButton,
  DSH_WEB_WINDOW,
  selectSession,
  sidePanel,
  signInToDshWeb,
} from './support/dsh-web';
import { skipWithoutDsh, test } from './support/fixtures';
import { TestRig, type TestTeam } from './support/rig';

test.use(DSH_WEB_WINDOW);

// These change dsh's profile and settings, so they share a rig with each other alone.
let rig: TestRig;
let team: TestTeam;
const copy = () => join(rig.dsh.home, 'profiles', 'web', 'team-dashboard-bridge');
const dshsOwnButton = (page) => page.locator('[data-team-action]');

test.beforeAll(async () => {
  skipWithoutDsh('0.2.1');
  rig = await TestRig.start('0.2.1', { connect: false });
  team = await rig.startTeam('no-bridge');
});
test.afterAll(() => rig?.stop());

test('connect, --no-panel, an update and disconnect take effect in a page that is open', async ({ page }) => {
  await signInToDshWeb(page, rig.dsh);
  await page.getByText(team.title).first().click();
  await expect(dshsOwnButton(page)).toBeVisible();
  async function run(args, buttons) {
    await runCli(rig.dsh.home, args);
    await expect(boardButton(page), args.join(' ')).toHaveCount(buttons);
  }
  await run(['connect'], 1);
  await run(['connect', '--no-panel'], 0);
  expect(await readFile(join(copy(), 'package.json'), 'utf8')).not.toContain('client');
  expect(await readFile(join(copy(), 'panel.js'), 'utf8')).not.toContain('data-team-dashboard');
  await rig.expectContact(team.id, 'live');
  await run(['connect'], 1);
  await run(['disconnect'], 0);
  await run(['connect'], 1);

  // An update gives the bridge a new name, and dsh then remembers the panel under the old one too.
  const update = join(rig.folder, 'update');
  await cp('dist/bridge', join(update, 'bridge'), { recursive: true });
  await cp(CLI, join(update, 'cli.mjs'));
  await appendFile(join(update, 'bridge', 'index.mjs'), '// A later build.\n');
  await appendFile(join(update, 'bridge', 'panel.js'), 'window.isUpdated = true;\n');
  const env = { ...process.env, DSH_HOME: rig.dsh.home };
  await promisify(execFile)(process.execPath, [join(update, 'cli.mjs'), 'connect'], { env });
  await expect.poll(async () => (await doctor(rig.dsh.home)).dsh).toContain('a bridge of another version');
  await page.waitForFunction(() => window.isUpdated);
  await expect(boardButton(page)).toHaveCount(1);
  await run(['disconnect'], 0);
  await page.reload();
  await expect(dshsOwnButton(page)).toBeVisible();
  await run(['connect'], 1);
});

test('on a dsh Web that it does not fit, the panel shows nothing and stops nothing', async ({ page }) => {
  await runCli(rig.dsh.home, ['connect']);
  const file = join(copy(), 'panel.js');
  const sound = await readFile(file, 'utf8');
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  await signInToDshWeb(page, rig.dsh);
  await selectSession(page, team.id);

  for (const [fault, from, to] of [
    ['a missing header slot', '"conversation.session.header.actions"', '"no.such.slot"'],
    ['a missing side panel', '"sidebar.right.pane.tab"', '"no.such.slot"'],
    ['a missing service', '"sidebarRightTabs"', '"noSuchService"'],
    ['a service of another shape', 'sidebarRightTabs.register(', 'sidebarRightTabs.noSuchMethod('],
    ['a missing module', 'require("react")', 'require("no-such-module")'],
    ['a throwing component', 'function BoardButton(props) {', '$& throw new Error("A fault");'],
    ['a bridge without its route', '"api/team-dashboard"', '"api/no-such-route"'],
    ['no fault', 'function BoardButton', '$&'],
  ]) {
    expect(sound, fault).toContain(from);
    await writeFile(file, `${sound.replace(from, to)}window.loadedWith = "${fault}";`);
    const isLoaded = () => page.waitForFunction((name) => window.loadedWith === name, fault);
    // First as an update to the open page, and then as dsh Web starts.
    await isLoaded();
    await page.reload();
    await isLoaded();
    await expect(dshsOwnButton(page), fault).toBeVisible();
    await expect(page.getByText('Work as a team.'), fault).toBeVisible();
    await expect(boardButton(page), fault).toHaveCount(fault === 'no fault' ? 1 : 0);
  }
  expect(errors).toEqual([]);
});

test('after dsh restarts, a link still opens a teammate whose Lead is not loaded, with its board', async ({
  page,
}) => {
  await runCli(rig.dsh.home, ['connect']);
  await rig.dsh.stop();
  await rig.dsh.start();
  await rig.expectContact(team.id, 'lead-not-loaded');
  await page.request.get(rig.dsh.webUrl);
  await page.goto(rig.linkTo(team.id));
  await page.getByRole('region', { name: 'Members' }).getByRole('button', { name: /^ada/ }).click();
  const href = await page.getByRole('link', { name: 'Open its session' }).getAttribute('href');
  await signInToDshWeb(page, { webUrl: href });
  await expect(page.getByRole('navigation', { name: 'Session hierarchy' })).toContainText('Storage');
  await boardButton(page).click();
  await expect(board(page).getByRole('heading', { level: 1 })).toHaveText(team.title);
});

test('the panel says what is missing, recovers by itself, and takes dsh’s theme and language', async ({
  context,
  page,
}) => {
  await runCli(rig.dsh.home, ['connect']);
  await rig.dashboard.stop();
  await signInToDshWeb(page, rig.dsh);
  await selectSession(page, team.id);
  await boardButton(page).click();
  await expect(sidePanel(page)).toContainText('The dashboard is not running');

  // As over SSH, with no forward for its port.
  await context.route('**/teams/*', (route) => route.abort());
  const dataDir = join(rig.folder, 'data');
  rig.dashboard = await startDashboard(rig.dsh.home, ['--port', '0', '--data-dir', dataDir]);
  let printed = '';
  for (const stream of rig.dashboard.process.stdio.slice(1, 3))
    stream.on('data', (text) => (printed += text));
  await expect(sidePanel(page)).toContainText('cannot be reached from this browser');
  await context.unrouteAll();

  await expect(board(page).getByRole('heading')).toHaveText('This dashboard needs an access link');
  const tab = await context.newPage();
  await tab.goto(rig.dashboard.links.lead);
  await expect(board(page).getByRole('heading', { level: 1 })).toHaveText(team.title);

  await page.getByRole('button', { name: 'Account menu' }).click();
  await page.getByRole('menuitem', { name: 'Settings' }).click();
  await page.getByRole('button', { name: 'Dark' }).click();
  await expect(board(page).locator('body')).toHaveCSS('background-color', 'rgb(20, 21, 23)');
  await page.getByRole('button', { name: 'English' }).click();
  await page.getByRole('menuitem', { name: '中文' }).click();
  await expect(board(page).getByRole('tab', { name: '看板' })).toBeVisible();
  await expect(boardButton(page)).toHaveAttribute('aria-label', '团队看板');
  await expect(page.getByRole('tab', { name: /^看板/ })).toBeVisible();
  await tab.reload();
  await expect(tab.getByRole('heading', { level: 1 })).toHaveText('Teams');
  await expect(tab.locator('body')).toHaveCSS('background-color', 'rgb(255, 255, 255)');

  const secrets = (await context.cookies()).map(({ value }) => value);
  expect(secrets).not.toEqual([]);
  const files = await readdir(dataDir, { recursive: true, withFileTypes: true });
  const kept = await Promise.all(
    files
      .filter((file) => file.isFile())
      .map(({ parentPath, name }) => readFile(join(parentPath, name), 'utf8')),
  );
  for (const secret of secrets) expect(printed + kept.join()).not.toContain(secret);
});
