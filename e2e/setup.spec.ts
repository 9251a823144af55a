import { once } from 'node:events';
import { appendFile, readdir, rm } from 'node:fs/promises';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { runCli } from '@/rig/dashboard';
import { Dsh } from '@/rig/dsh';
import { violationsOn } from './support/axe';
import { cli, doctor, IN_A_TERMINAL, turnTeamsOff } from './support/cli';
import { skipWithoutDsh, test } from './support/fixtures';
import { logText, taskRow, writeFiles } from './support/logs';

const like = (pattern) => expect.stringMatching(pattern);
const nextStep = (page) => page.locator('[aria-current=step]');

async function withNewcomersDsh(scratch, harness, use) {
  skipWithoutDsh(harness);
  const dsh = await Dsh.create(join(scratch, 'home'), harness);
  if (harness !== 'tree') await turnTeamsOff(dsh);
  await use(dsh).finally(() => dsh.stop('SIGKILL'));
}

test('a newcomer follows the page to a first Team, and doctor agrees at each step', async ({
  browser,
  page,
  scratch,
  serve,
}) => {
  await withNewcomersDsh(scratch, '0.2.1', async (dsh) => {
    const { links } = await serve();
    await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
    await page.goto(links.lead);
    await expect(nextStep(page)).toContainText('Connect the bridge');
    await page.getByText('The way depends on your version of dsh').click();
    expect(await violationsOn(page)).toEqual([]);
    expect(await doctor(dsh.home)).toMatchObject({
      exit: 1,
      bridge: like(/^failed: .*→ Run `dsh-team-dashboard connect`/),
    });

    await nextStep(page).getByRole('button', { name: 'Copy' }).click();
    const copied = await page.evaluate(() => navigator.clipboard.readText());
    expect(copied).toBe('dsh-team-dashboard connect');
    await runCli(dsh.home, ['connect']);
    await expect(nextStep(page)).toContainText('Start dsh');
    expect(await doctor(dsh.home)).toMatchObject({
      exit: 1,
      bridge: like(/^ok/),
      dsh: like(/^failed: .*→ Run `dsh --profile web`/),
    });

    await dsh.start();
    await expect(nextStep(page)).toContainText('open Plugins and switch on Agent Teams');
    await expect(page.getByRole('main')).toContainText('dsh 0.2.1-rc.2 is connected.');
    expect(await doctor(dsh.home)).toMatchObject({ exit: 1, teams: like(/^failed: .*→ .*open Plugins/) });

    const dshWeb = await browser.newPage({ viewport: { width: 1280, height: 800 }, locale: 'en-US' });
    await dshWeb.goto(dsh.webUrl);
    await dshWeb.getByRole('button', { name: 'Continue' }).click();
    await dshWeb.getByRole('button', { name: 'Plugins' }).click();
    await dshWeb.getByRole('switch', { name: /Agent Teams/ }).click();
    await expect(nextStep(page)).toContainText('Ask for a Team');
    await dshWeb.close();

    const lead = await dsh.startLead(join(scratch, 'work'), 'My first Team', 'Work as a team.');
    await lead.service('createTask', { subject: 'Begin', description: 'Now.' });
    await page.getByRole('link', { name: 'My first Team' }).click();
    expect(await doctor(dsh.home)).toMatchObject({ exit: 0, logs: like(/^ok: .*in format 4\. Teams: 1\.$/) });

    // The link is the same for a reviewer, so it must never hold dsh's login token.
    expect(dsh.webUrl).toContain('token=');
    await expect(page.getByRole('heading', { name: 'My first Team', level: 1 })).toBeVisible();
    const link = page.getByRole('banner').getByRole('link', { name: 'dsh Web' });
    await expect(link).toHaveAttribute(
      'href',
      `${new URL(dsh.webUrl).origin}/#team-dashboard-session=${lead.id}`,
    );
    await dsh.stop();
    await expect(link).toBeHidden();
  });
});

for (const [harness, advice] of [
  ['0.1.5', 'dsh plugin --profile web add @deepseek-ai/dsh-experimental-agent-team-profile@'],
  ['tree', 'Use Agent Teams'],
] as const) {
  test(`on dsh ${harness}, the page and doctor give that generation’s way to turn Teams on`, async ({
    page,
    scratch,
    serve,
  }) => {
    await withNewcomersDsh(scratch, harness, async (dsh) => {
      await runCli(dsh.home, ['connect']);
      const [{ links }] = await Promise.all([serve(), dsh.start()]);
      await page.goto(links.lead);
      await expect(nextStep(page)).toContainText(advice);
      await expect(nextStep(page)).not.toContainText('open Plugins');
      expect((await doctor(dsh.home)).teams).toContain(advice);
    });
  });
}

test('connect makes a home that dsh has yet to, and dsh then starts in it with the bridge', async ({
  scratch,
}) => {
  const home = join(scratch, 'home');
  expect(await runCli(home, ['connect'])).toMatch(/^Made the dsh home .*\nAdded the bridge/);
  expect(await runCli(home, ['connect'])).toMatch(/^The bridge is already/);
  await withNewcomersDsh(scratch, 'tree', async (dsh) => {
    await dsh.start();
    await expect.poll(async () => (await doctor(home)).dsh).toMatch(/^ok/);
  });
});

test('a reviewer is not asked to set anything up', async ({ page, serve }) => {
  await page.goto((await serve()).links.reviewer);
  await expect(page.getByRole('main')).toContainText('There are no sessions in');
  await expect(nextStep(page)).toBeHidden();
});

test('doctor names what is wrong with a home, its logs and its bridge, and changes nothing', async ({
  scratch,
}) => {
  expect(await doctor(join(scratch, 'missing'))).toMatchObject({
    exit: 1,
    home: like(/^failed: There is no dsh home.*→ .*DSH_HOME/),
    logs: like(/^skipped/),
  });
  expect(await readdir(scratch)).toEqual([]);

  writeFiles(scratch, {
    'sessions/--a--/sound/session.v4.jsonl': logText({ id: 'sound' }, [taskRow('sound', 1)]),
    'sessions/--a--/newer/session.v9.jsonl': logText({ id: 'newer', version: 9 }, []),
    'sessions/--a--/broken/session.v4.jsonl': `${logText({ id: 'broken' }, [])}not JSON\n{}\n`,
    'profiles/ci/cordis.patch.yml': '[]\n',
    'profiles/web/cordis.patch.yml': '- id: [unclosed\n',
    'a-file': '',
  });
  const report = await doctor(scratch, '--data-dir', join(scratch, 'a-file', 'data'));
  expect(report).toMatchObject({
    exit: 1,
    data: like(/^failed: .*is not a folder.*→ .*--data-dir/),
    bridge: like(/^failed: .*not valid YAML/),
  });
  expect(report.logs).toContain('2 in format 4, 1 in format 9');
  expect(report.logs).toMatch(/failed: .*log format 9.*→ Update the dashboard/);
  expect(report.logs).toMatch(/warning: .*broken.*→ Restore/);

  await runCli(scratch, ['connect', '--profile', 'ci']);
  const folder = join(scratch, 'profiles', 'ci', 'team-dashboard-bridge');
  const module = join(
    folder,
    (await readdir(folder)).find((name) => name.endsWith('.mjs')),
  );
  const bridge = async () => (await doctor(scratch, '--profile', 'ci')).bridge;
  await appendFile(module, '// Of another version.\n');
  expect(await bridge()).toMatch(/^failed: .*is not the one of this dashboard.*→ .*connect --profile ci/);
  await rm(module);
  expect(await bridge()).toMatch(/^failed: .*which is missing/);
  expect(await runCli(scratch, ['connect', '--profile', 'ci'])).toContain('Updated');
  expect(await bridge()).toMatch(/^ok/);
});

test('a busy port is told apart: another dashboard’s, or another program’s', async ({ scratch, serve }) => {
  const ours = new URL((await serve()).origin).port;
  const seen = [];
  const other = createServer((request, response) => (seen.push(request.headers), response.end()));
  await once(other.listen(0, '127.0.0.1'), 'listening');
  const theirs = String(other.address().port);
  try {
    expect((await doctor(scratch, '--port', ours)).port).toBe(`ok: A dashboard is running on port ${ours}.`);
    expect((await doctor(scratch, '--port', theirs)).port).toMatch(/^failed: .*another program.*→ .*--port/);
    expect(await cli(scratch, ['--port', ours])).toMatchObject({
      status: 2,
      stderr: like(/already running/),
    });
    expect(await cli(scratch, ['--port', theirs])).toMatchObject({
      status: 2,
      stderr: like(/another program/),
    });
    expect(seen.map(({ authorization, cookie }) => authorization ?? cookie)).toEqual([undefined, undefined]);
  } finally {
    other.close();
  }
});

test('colour is for a terminal, and NO_COLOR ends it', async ({ scratch }) => {
  const printed = async (env) => (await cli(scratch, ['doctor', '--port', '0'], env)).stdout;
  expect(await printed(IN_A_TERMINAL)).toContain('\u001b[31mFAIL');
  const plain = await printed({});
  expect(plain).toMatch(/^FAIL {2}Home .*\n +Fix: Start dsh once/);
  expect(await printed({ ...IN_A_TERMINAL, NO_COLOR: '1' })).toBe(plain);
});
