/** Dialogs and their receipts say only what is so, and lose nothing that was typed. */
import { expect } from '@playwright/test';
import { item } from './support/desk';
import { card, chooseOwner, connection, test } from './support/fixtures';

const button = (scope, name) => scope.getByRole('button', { name, exact: true });
const drawerOf = (rig, teamId, member) => `${rig.linkTo(teamId)}&member=${member.id}`;

test('with dsh or the dashboard gone, buttons, commands, keys and links are off, with the reason', async ({
  page,
  startRig,
}) => {
  const rig = await startRig('0.2.1');
  const { id, ada } = await rig.startTeam();
  await ada.tryUpdateTask('task-1', 'claim');
  await ada.failTurn('Insufficient Balance');
  await page.goto(rig.linkTo(id));
  const row = item(page, 'ada has failed');
  await expect(button(row, 'Retry')).toBeEnabled();

  await rig.dsh.stop();
  await expect(button(row, 'Retry')).toBeDisabled();
  await expect(button(row, 'Hand over')).toHaveAttribute('title', /No running dsh/);
  await page.keyboard.press('n');
  await page.keyboard.press('Control+k');
  await expect(page.getByRole('dialog', { name: 'Commands' })).toContainText('No running dsh');
  await expect(page.getByRole('option', { name: 'New task' })).toBeDisabled();
  await page.keyboard.press('Escape');

  await page.route('**/attention.snooze*', (route) => route.abort());
  await button(row, 'Snooze').click();
  await page.getByRole('menuitem', { name: 'For an hour' }).click();
  await expect(row.getByRole('alert')).toBeVisible();
  await rig.dashboard.stop('SIGKILL');
  await expect(button(row, 'Snooze')).toBeDisabled();
  await page.getByRole('link', { name: 'Teams' }).click({ force: true });
  await rig.restartDashboard();
  await expect(connection(page)).toHaveText('Logs only');
  await expect(row.getByRole('alert')).toBeHidden();
  expect(page.url()).toContain(id);
});

test('a task given back to its own busy owner has started only once the owner has seen that', async ({
  page,
  sharedRig,
}) => {
  const rig = await sharedRig();
  const { id, ada } = await rig.startTeam();
  await ada.tryUpdateTask('task-1', 'claim');
  await page.goto(rig.linkTo(id, { task: 'task-1' }));
  const dialog = await chooseOwner(page, 'ada');
  await button(dialog, 'Assign to ada').click();
  await expect(dialog.getByRole('status')).toContainText('ada has not started yet');
  await ada.tool('team_task_list', {});
  await expect(dialog.getByRole('status')).toContainText('ada has started');
});

test('an interrupt of an idle member says that it was not in a turn', async ({ page, sharedRig }) => {
  const rig = await sharedRig();
  const { id, ada } = await rig.startTeam();
  await page.goto(drawerOf(rig, id, ada));
  for (const receipt of ['ada was interrupted.', 'ada was not in a turn.']) {
    await button(page, 'Interrupt…').click();
    await button(page, 'Interrupt').click();
    await expect(page.getByRole('dialog').getByRole('status')).toHaveText(receipt);
    await button(page, 'Done').click();
    await expect(page.locator(`[data-member="${ada.id}"]`)).toContainText('Idle');
  }
});

test('a long message is counted and refused, a draft outlives Back and a reload, and a late answer closes nothing', async ({
  page,
  sharedRig,
}) => {
  const rig = await sharedRig();
  const { id, title, ada } = await rig.startTeam();
  await page.goto(rig.dashboard.links.lead);
  await page.getByRole('link', { name: title }).click();
  await button(page, 'New task').click();
  await page.getByLabel('Subject').fill('Half a thought');
  await page.goBack();
  await page.goForward();
  await expect(connection(page)).toHaveText('Live');
  await page.reload();
  await button(page, 'New task').click();
  await expect(page.getByLabel('Subject')).toHaveValue('Half a thought');
  await button(page, 'Cancel').click();

  await page.locator(`[data-member="${ada.id}"]`).click();
  await button(page, 'Message…').click();
  const dialog = page.getByRole('dialog', { name: 'Message ada' });
  await dialog.getByRole('textbox').fill('x'.repeat(9000));
  await button(dialog, 'Send').click();
  await expect(dialog).toContainText(/9,000 \/ 8,000.*1,000 characters too long/);
  expect(await rig.api.team.journal.query({ teamId: id })).toEqual([]);

  const held = new Promise((resolve) => void page.route('**/member.message*', resolve));
  await dialog.getByRole('textbox').fill('Short.');
  await button(dialog, 'Send').click();
  const route = await held;
  await page.keyboard.press('Escape');
  await expect(button(dialog, 'Cancel')).toBeDisabled();
  await page.evaluate(() => history.go(-2));
  await page.getByRole('link', { name: title }).click();
  await button(page, 'New task').click();
  await expect(page.getByLabel('Subject')).toHaveValue('');
  await Promise.all([page.waitForResponse('**/member.message*'), route.continue()]);
  await page.getByLabel('Subject').fill('Still here');
  await expect(page.getByRole('dialog', { name: 'New task' })).toBeVisible();
});

test('the second of two tabs is told that the task is already reopened, and a conflict leaves the form in reach', async ({
  page,
  sharedRig,
}) => {
  const rig = await sharedRig();
  const { id, lead, ada } = await rig.startTeam();
  for (const action of ['claim', 'complete']) await ada.tryUpdateTask('task-1', action);
  await page.setViewportSize({ width: 640, height: 560 });
  await page.goto(rig.linkTo(id, { task: 'task-1' }));
  await button(page, 'Reopen').click();
  await lead.tryUpdateTask('task-1', 'reopen');
  await expect(page.getByRole('dialog', { name: 'Reopen task-1' })).toContainText(
    'task-1 is already reopened',
  );
  await button(page, 'Cancel').click();

  await button(page, 'Edit').click();
  const edit = {
    action: 'edit',
    subject: 'Other',
    description: 'Line.\n'.repeat(20),
    writeScopes: ['a', 'b'],
  };
  await lead.service('updateTask', { taskId: 'task-1', expectedRevision: 4, ...edit });
  await expect(button(page, 'Continue with revision 5')).toBeInViewport();
  for (const label of ['Subject', 'Description', 'Write scopes'])
    await page.getByRole('dialog', { name: 'Edit' }).getByLabel(label).click();
  await expect(button(page, 'Cancel')).toBeInViewport();
});

test('the focus stays on the page when what had it goes away', async ({ page, sharedRig }) => {
  const rig = await sharedRig();
  const { id, lead, ada } = await rig.startTeam();
  await ada.tryUpdateTask('task-1', 'claim');
  await ada.failTurn('Insufficient Balance');
  await page.goto(rig.linkTo(id));
  await button(page, 'Retry').focus();
  await lead.tryUpdateTask('task-1', 'release');
  await expect(button(page, 'Attention settings')).toBeFocused();
  await card(page, 'task-3').getByRole('button').focus();
  await lead.tryUpdateTask('task-3', 'delete');
  await expect(page.getByRole('tabpanel')).toBeFocused();
});
