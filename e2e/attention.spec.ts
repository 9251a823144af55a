import { expect } from '@playwright/test';
import { DEFAULT_THRESHOLDS } from '@/lib/team/thresholds';
import { runCli } from '@/rig/dashboard';
import { card, chooseOwner, test } from './support/fixtures';

const list = (page) => page.getByRole('region', { name: 'Attention' });

test.afterEach(async ({ sharedRig }) => {
  await (await sharedRig()).api.attention.setThresholds.mutate(DEFAULT_THRESHOLDS);
});

test('a stalled task is rescued from the attention list in two clicks, and its new owner starts and completes it', async ({
  page,
  sharedRig,
}) => {
  const rig = await sharedRig();
  await rig.api.attention.setThresholds.mutate({ stopped: 0 });
  const { id, title, lead, ada, bob } = await rig.startTeam();
  await ada.tryUpdateTask('task-1', 'claim');
  await bob.endTurn('Nothing for me.');
  await page.goto(rig.linkTo(id));
  await expect(list(page)).toHaveText('Nothing needs attention');

  await ada.endTurn('I do not know which database we use.');
  await expect(list(page)).toContainText(
    /ada has stopped while holding task-1.*holds up 1.*which database we use/,
  );
  await expect(page).toHaveTitle(new RegExp(`^\\(\\d+\\) ${title}`));
  expect(await runCli(rig.dsh.home, ['status'])).toContain('ada has stopped while holding task-1');

  await list(page).getByRole('button', { name: 'Hand over' }).click();
  await page.getByRole('button', { name: 'Hand 1 task to bob' }).click();

  await expect.poll(() => bob.heard.at(-1)).toContain('task-1 is now assigned to you');
  await expect(card(page, 'task-1', 'In progress')).toContainText('bobNot started');
  await bob.tool('team_task_get', { task_id: 'task-1' });
  await expect(page.getByRole('dialog').getByRole('status')).toContainText('bob has started');
  await expect(card(page, 'task-1', 'In progress')).toContainText('bobWorking');
  await bob.tryUpdateTask('task-1', 'complete');
  await expect(card(page, 'task-1', 'Completed')).toContainText('bob');
  expect((await lead.listTasks())[0]).toMatchObject({ status: 'completed', ownerName: 'bob' });
});

test('an owner who was never told is flagged, and telling it clears the item', async ({
  page,
  sharedRig,
}) => {
  const rig = await sharedRig();
  await rig.api.attention.setThresholds.mutate({ stopped: 0 });
  const { id, lead, bob } = await rig.startTeam();
  await bob.endTurn('Nothing for me.');
  await expect.poll(() => rig.dsh.rig.runningAgents()).not.toContain(bob.id);
  await lead.tool('team_task_update', {
    task_id: 'task-1',
    expected_revision: 1,
    action: 'reassign',
    owner: 'bob',
  });
  await page.goto(rig.linkTo(id));
  await expect(list(page)).toContainText('bob was given task-1 and has not started');

  await list(page).getByRole('button', { name: 'Tell the owner' }).click();
  await page.getByRole('button', { name: 'Send' }).click();
  await expect.poll(() => bob.heard.at(-1)).toMatch(/from a person[\s\S]*task-1 is now assigned to you/);
  await expect(list(page)).toHaveText('Nothing needs attention');
});

test('thresholds are settings, and a snooze holds for every tab and for status', async ({
  page,
  context,
  sharedRig,
}) => {
  const rig = await sharedRig();
  const { id, title, ada, bob } = await rig.startTeam();
  await ada.tryUpdateTask('task-1', 'claim');
  await bob.endTurn('Nothing for me.');
  await page.goto(rig.linkTo(id));
  await list(page).getByRole('button', { name: 'Attention settings' }).click();
  for (const label of ['An owner has stopped', 'A running owner is quiet', 'A ready task is unclaimed'])
    await page.getByLabel(label).fill('0');
  await page.getByRole('button', { name: 'Save' }).click();
  await expect(list(page).getByRole('listitem')).toContainText([
    /ada has gone quiet on task-1/,
    /task-3 is ready and unclaimed.*bob has stopped/,
  ]);

  const teams = await context.newPage();
  await teams.goto(rig.dashboard.origin);
  await expect(teams.getByRole('link', { name: title })).toContainText('2 need attention');
  await list(page).getByRole('button', { name: 'Snooze' }).last().click();
  await page.getByRole('menuitem', { name: 'For an hour' }).click();
  await expect(teams.getByRole('link', { name: title })).toContainText('1 needs attention');
  const printed = JSON.parse(await runCli(rig.dsh.home, ['status', '--json'])).teams.find(
    (team) => team.id === id,
  );
  expect(printed).toMatchObject({
    attention: [{ kind: 'owner-quiet' }],
    snoozed: [{ kind: 'ready-unclaimed' }],
  });

  await list(page).getByRole('button', { name: '1 snoozed' }).click();
  await list(page).getByRole('button', { name: 'End the snooze' }).click();
  await expect(teams.getByRole('link', { name: title })).toContainText('2 need attention');
});

test('a waiting Lead, a reopened blocker and a failed owner are ranked, and announced on the desktop', async ({
  page,
  context,
  sharedRig,
}) => {
  const rig = await sharedRig();
  const { id, title, lead, ada, bob } = await rig.startTeam();
  // A headless browser has no desktop, so this stands in for its notifications.
  await context.addInitScript((own) => {
    globalThis.announced = [];
    globalThis.Notification = class {
      static permission = 'granted';
      static requestPermission = async () => 'granted';
      constructor(team, { body }) {
        if (team === own) globalThis.announced.push(body);
      }
    };
  }, title);
  await page.goto(rig.linkTo(id));
  await list(page).getByRole('button', { name: 'Attention settings' }).click();
  await page.getByRole('checkbox', { name: /desktop notifications/ }).click();
  await expect(page.getByRole('checkbox', { name: /desktop notifications/ })).toBeChecked();
  await page.keyboard.press('Escape');

  for (const action of ['claim', 'complete']) await ada.tryUpdateTask('task-1', action);
  await bob.tryUpdateTask('task-2', 'claim');
  await lead.tryUpdateTask('task-1', 'reopen');
  await bob.failTurn('Insufficient Balance');
  void lead.tryTool('ask_user_question', { questions: [{ id: 'q', question: 'Ship without the queries?' }] });

  await expect(list(page).getByRole('listitem')).toContainText([
    /waiting for an answer.*Ship without the queries/,
    /bob has failed.*Insufficient Balance/,
    /task-1 was reopened under task-2/,
  ]);
  await list(page).getByRole('button', { name: 'Answer', exact: true }).click();
  await expect(page.getByRole('link', { name: 'Open its session' })).toHaveAttribute(
    'href',
    new RegExp(`^${new URL(rig.dsh.webUrl).origin}/#.*${id}`),
  );
  await expect.poll(() => page.evaluate(() => globalThis.announced.length)).toBe(3);
});

test('the dialog ranks the free first, previews an overlap, and can tell the Lead agent', async ({
  page,
  sharedRig,
}) => {
  const rig = await sharedRig();
  const { id, lead, ada } = await rig.startTeam();
  await ada.tryUpdateTask('task-1', 'claim');
  await lead.endTurn('Waiting.');
  await page.goto(rig.linkTo(id, { task: 'task-3' }));
  const dialog = await chooseOwner(page, 'bob');
  await expect(dialog.getByRole('radiogroup').locator('label')).toContainText([
    /^bobNo task/,
    /^adaHolds task-1/,
    /^lead/,
  ]);
  await expect(dialog.getByRole('region', { name: 'Effect' })).toContainText(
    'It overlaps task-1, which ada holds, on src/db/seed.js',
  );
  await dialog.getByRole('checkbox', { name: /Tell the Lead agent/ }).check();
  await dialog.getByRole('button', { name: 'Assign to bob' }).click();
  await expect(dialog.getByRole('status')).toContainText('bob was told.lead was told.');
  await expect.poll(() => lead.heard.at(-1)).toContain('task-3 has been reassigned to bob');
  await expect(page.locator('[aria-label="Attention"]')).toContainText(
    'ada and bob may write src/db/seed.js at once',
  );
});

test('a stalled task shows its owner’s last words, and the owner is answered from there', async ({
  page,
  sharedRig,
}) => {
  const rig = await sharedRig();
  const { id, ada } = await rig.startTeam();
  await ada.tryUpdateTask('task-1', 'claim');
  await ada.endTurn('Which database do we use?');
  await page.goto(rig.linkTo(id, { task: 'task-1' }));
  const owner = page.getByRole('region', { name: 'Owner', exact: true });
  await expect(owner).toContainText('Its last words: “Which database do we use?”');
  await owner.getByRole('button', { name: 'Message the owner' }).click();
  await page.getByRole('textbox', { name: 'Message' }).fill('Postgres.');
  await page.getByRole('button', { name: 'Send' }).click();
  await expect.poll(() => ada.heard.at(-1)).toContain('Postgres.');
  await page.getByRole('button', { name: 'Done' }).click();
  await expect(owner).not.toContainText('Its last words');
});

test('an interrupt from the palette explains the stall, and is in the history of the task that was held', async ({
  page,
  sharedRig,
}) => {
  const rig = await sharedRig();
  await rig.api.attention.setThresholds.mutate({ stopped: 0 });
  const { id, ada } = await rig.startTeam();
  await ada.tryUpdateTask('task-1', 'claim');
  await page.goto(rig.linkTo(id));
  await page.getByRole('button', { name: 'Commands' }).click();
  await page.getByRole('option', { name: 'Interrupt ada' }).click();
  await page.getByRole('button', { name: 'Interrupt' }).click();
  await expect(list(page)).toContainText('Its turn was interrupted');

  const actionsOn = async (taskId) =>
    (await rig.api.audit.task.query({ teamId: id, taskId })).operatorActions;
  expect(await actionsOn('task-1')).toMatchObject([{ action: { kind: 'interrupt', memberId: ada.id } }]);
  expect(await actionsOn('task-3')).toEqual([]);
});
