import { expect } from '@playwright/test';
import { Webhook } from 'standardwebhooks';
import { RECORDING } from '@/demo/recording';
import { violationsOn } from './support/axe';
import { cli } from './support/cli';
import { test as base } from './support/fixtures';
import { HOOK_TOKEN, startReceiver, type Receiver } from './support/receiver';

const test = base.extend<{ receiver: Receiver }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's dependencies from this pattern.
  receiver: async ({}, use) => {
    const receiver = await startReceiver();
    await use(receiver);
    receiver.close();
  },
});

test('with no page open, a stall reaches a webhook exactly once across a restart', async ({
  startRig,
  receiver,
}) => {
  const secret = `whsec_${btoa('a key of enough bytes for a test')}`;
  const rig = await startRig('0.2.1');
  await rig.api.attention.setThresholds.mutate({ stopped: 0 });
  await rig.api.alerts.setWebhooks.mutate({ webhooks: [{ url: receiver.url, format: 'json', secret }] });
  const { id, title, ada, bob } = await rig.startTeam();
  const alerts = () =>
    receiver.received.flatMap(
      ({ body, headers }) => (new Webhook(secret).verify(body, headers) as { data }).data.alerts,
    );

  // The dashboard is told to stop while it still waits for the answer.
  const restarted = new Promise((resolve) => {
    receiver.answer = (response) => {
      receiver.answer = (next) => next.end();
      resolve(rig.restartDashboard());
      response.end();
    };
  });
  await ada.tryUpdateTask('task-1', 'claim');
  await ada.endTurn('I do not know which database we use.');
  await restarted;
  expect(alerts()).toMatchObject([
    {
      team: title,
      message: 'ada has stopped while holding task-1',
      url: `${rig.dashboard.origin}/teams/${id}?task=task-1`,
    },
  ]);
  expect(receiver.received[0].body).not.toMatch(/database|token/);
  const { webhooks } = await rig.api.alerts.get.query();
  expect(webhooks[0].time, 'the delivery was recorded before the exit').toBeDefined();

  // A second stall, while no dashboard runs. Any repeat of the first would come before it or with it.
  await rig.dashboard.stop();
  await bob.tryUpdateTask('task-3', 'claim');
  await bob.endTurn('Nor do I.');
  await rig.restartDashboard();
  const stalls = () => alerts().flatMap(({ kind, taskId }) => (kind === 'owner-stopped' ? taskId : []));
  await expect.poll(stalls, { timeout: 60_000 }).toContain('task-3');
  expect(stalls()).toEqual(['task-1', 'task-3']);
});

test('the Lead adds and tests a webhook by keyboard, and a failure shows in the page and in doctor', async ({
  page,
  browser,
  serve,
  scratch,
  receiver,
}, info) => {
  const dashboard = await serve(RECORDING);
  await page.goto(dashboard.links.lead);
  const menu = page.getByRole('button', { name: 'Role: Lead' });
  await menu.press('Enter');
  await page.getByRole('menuitem', { name: 'Alerts…' }).press('Enter');
  const dialog = page.getByRole('dialog', { name: 'Alerts' });
  await dialog.getByRole('radio', { name: 'Feishu' }).press('Space');
  const address = dialog.getByLabel('Webhook address');
  await address.fill('not an address');
  await address.press('Enter');
  await expect(dialog.getByRole('alert')).toContainText('starts with https://');
  await address.fill(receiver.url);
  await address.press('Enter');
  await expect(dialog.getByRole('listitem')).toContainText('Nothing has been sent yet');

  receiver.answer = (response) => response.end('{"code":19021}');
  await dialog.getByRole('button', { name: 'Send a test' }).press('Enter');
  await expect(dialog.getByRole('status')).toContainText('It refused the signature');
  expect(await page.content()).not.toContain(HOOK_TOKEN);
  for (const width of [390, 720, 1440]) {
    await page.setViewportSize({ width, height: 800 });
    expect(await violationsOn(page)).toEqual([]);
    await page.screenshot({ path: info.outputPath(`${width}.png`) });
  }
  await page.keyboard.press('Escape');
  await expect(menu).toBeFocused();
  const { stdout } = await cli(`${scratch}/home`, ['doctor', '--port', '0']);
  expect(stdout).toMatch(/FAIL +Alerts +Webhook 1 \(Feishu\) is failing.*19021/);
  expect(stdout).not.toContain(HOOK_TOKEN);

  const warning = { name: 'Alerts are not getting through' };
  const reviewer = await browser.newPage();
  await reviewer.goto(dashboard.links.reviewer);
  await reviewer.getByRole('button', { name: 'Role: Reviewer' }).click();
  await expect(reviewer.getByRole('menu')).not.toContainText('Alerts');
  await expect(reviewer.getByRole('button', warning)).toHaveCount(0);
  await reviewer.close();

  receiver.answer = (response) => response.end('{"code":0}');
  await page.getByRole('button', warning).press('Enter');
  await dialog.getByRole('button', { name: 'Send a test' }).press('Enter');
  await expect(dialog.getByRole('status')).toContainText('Delivered at');
  await expect(page.getByRole('button', { ...warning, includeHidden: true })).toHaveCount(0);
  page.once('dialog', (question) => void question.accept());
  await dialog.getByRole('button', { name: 'Remove' }).press('Enter');
  await expect(dialog.getByRole('listitem')).toHaveCount(0);
  expect(receiver.received).toHaveLength(2);
});
