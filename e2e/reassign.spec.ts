import { expect } from '@playwright/test';
import { TOKENS_HEADER } from '@/lib/credentials';
import { apiOf } from './support/api';
import { card, chooseOwner, connection, test } from './support/fixtures';

test('a reassignment shows in listTasks and in dsh Web’s own panel, and survives a dsh restart', async ({
  page,
  browser,
  startRig,
}) => {
  const rig = await startRig('0.2.1');
  const { id, title, lead, ada, bob } = await rig.startTeam();
  await ada.tryUpdateTask('task-1', 'claim');
  await page.goto(rig.linkTo(id));
  await card(page, 'task-1', 'In progress').click();
  const dialog = await chooseOwner(page, 'bob');
  await dialog.getByRole('textbox', { name: 'Reason' }).fill('ada is needed elsewhere');
  await dialog.getByRole('button', { name: 'Assign to bob' }).click();

  await expect(page.getByRole('dialog').getByRole('status')).toHaveText(
    'Assigned to bob.bob was told.ada was told.bob has not started yet.',
  );
  await dialog.getByRole('button', { name: 'Done' }).click();
  await expect(card(page, 'task-1', 'In progress')).toContainText('bob');
  await expect(page.getByRole('region', { name: 'History' })).toContainText(
    /An operator, from the dashboard.*ada → bob.*ada is needed elsewhereRevision 3/,
  );
  const reassigned = { id: 'task-1', revision: 3, status: 'in_progress', ownerName: 'bob' };
  expect((await lead.listTasks())[0]).toMatchObject(reassigned);

  const dshWeb = await browser.newPage({ viewport: { width: 1280, height: 800 }, locale: 'en-US' });
  await dshWeb.goto(rig.dsh.webUrl);
  await dshWeb.getByRole('button', { name: 'Continue' }).click();
  await dshWeb.getByText(title).first().click();
  await dshWeb.locator('[data-team-action] button').first().click();
  await expect(dshWeb.locator('[data-team-panel]')).toContainText(/task-1\s*Owner: bob/);
  await dshWeb.close();

  await rig.dsh.stop();
  await expect(connection(page)).toHaveText('Logs only');
  await rig.dsh.start();
  await expect(page.getByRole('region', { name: 'Owner' })).toContainText('has not loaded this Team’s Lead');
  await expect(page.getByRole('button', { name: 'Reassign…' })).toBeDisabled();
  const again = { teamId: id, taskId: 'task-1', expectedRevision: 3, ownerId: bob.id };
  await expect(rig.api.task.reassign.mutate(again)).rejects.toMatchObject({
    data: { code: 'PRECONDITION_FAILED', reason: 'LEAD_NOT_LOADED' },
  });

  await page.keyboard.press('Escape');
  await page.getByRole('button', { name: 'Load the Lead…' }).click();
  await page.getByRole('button', { name: 'Load', exact: true }).click();
  await expect(connection(page)).toHaveText('Live');
  expect((await lead.listTasks())[0]).toMatchObject(reassigned);
  await card(page, 'task-1').click();
  await expect(page.getByRole('button', { name: 'Reassign…' })).toBeEnabled();
});

test('the Lead takes a task over, and unassigns it', async ({ page, sharedRig }) => {
  const rig = await sharedRig();
  const { id, lead } = await rig.startTeam();
  await page.goto(rig.linkTo(id, { task: 'task-1' }));
  const dialog = await chooseOwner(page, 'lead');
  await dialog.getByRole('checkbox', { name: 'Tell lead' }).uncheck();
  await dialog.getByRole('button', { name: 'Take over as Lead' }).click();
  await expect(page.getByRole('dialog').getByRole('status')).toContainText('lead was not told');
  expect((await lead.listTasks())[0]).toMatchObject({ status: 'in_progress', ownerName: 'lead' });

  await dialog.getByRole('button', { name: 'Done' }).click();
  await (await chooseOwner(page, 'Nobody')).getByRole('button', { name: 'Unassign' }).click();
  await expect(card(page, 'task-1', 'Ready')).toBeVisible();
  expect((await lead.listTasks())[0]).toMatchObject({ status: 'pending', revision: 3 });
});

test('two tabs race: one wins, and the other is shown the conflict', async ({ context, sharedRig }) => {
  const rig = await sharedRig();
  const { id, lead } = await rig.startTeam();
  const held = [];
  await context.route('**/task.reassign', (route) => void held.push(route));
  const tabs = {};
  for (const owner of ['ada', 'bob']) {
    tabs[owner] = await context.newPage();
    await tabs[owner].goto(rig.linkTo(id, { task: 'task-1' }));
    await (await chooseOwner(tabs[owner], owner)).getByRole('button', { name: `Assign to ${owner}` }).click();
  }
  await expect.poll(() => held.length).toBe(2);
  await Promise.all(held.map((route) => route.continue()));

  await expect.poll(async () => (await lead.listTasks())[0].revision).toBe(2);
  const winner = (await lead.listTasks())[0].ownerName;
  const loser = winner === 'ada' ? 'bob' : 'ada';
  await expect(tabs[winner].getByRole('dialog').getByRole('status')).toContainText(`Assigned to ${winner}`);
  const conflict = tabs[loser].getByRole('dialog').getByRole('alert');
  await expect(conflict).toContainText('Someone else changed this task first');
  await expect(conflict).toContainText(`Owner: nobody → ${winner}`);
  await expect(tabs[loser].getByRole('button', { name: `Assign to ${loser}` })).toBeDisabled();
  expect(held).toHaveLength(2);
  expect((await lead.listTasks())[0]).toMatchObject({ revision: 2, ownerName: winner });
});

test('a change under an open dialog is shown before the click, and has to be acknowledged', async ({
  page,
  sharedRig,
}) => {
  const rig = await sharedRig();
  const { id, lead, ada } = await rig.startTeam();
  await page.goto(rig.linkTo(id, { task: 'task-1' }));
  const dialog = await chooseOwner(page, 'bob');
  await ada.tryUpdateTask('task-1', 'claim');
  await expect(dialog.getByRole('alert')).toContainText(/changed since you opened it.*Owner: nobody → ada/);
  await expect(dialog.getByRole('button', { name: 'Assign to bob' })).toBeDisabled();

  await dialog.getByRole('button', { name: 'Continue with revision 2' }).click();
  await dialog.getByRole('button', { name: 'Assign to bob' }).click();
  await expect.poll(async () => (await lead.listTasks())[0]).toMatchObject({ revision: 3, ownerName: 'bob' });
});

test('a blocked task and a completed one say why, before the click', async ({ page, sharedRig }) => {
  const rig = await sharedRig();
  const { id, bob } = await rig.startTeam();
  await bob.tryUpdateTask('task-3', 'claim');
  await bob.tryUpdateTask('task-3', 'complete');
  await page.goto(rig.linkTo(id, { task: 'task-3' }));
  const owner = page.getByRole('region', { name: 'Owner', exact: true });
  await expect(owner).toContainText('A completed task cannot be reassigned');
  await expect(owner.getByRole('button')).toBeDisabled();
  await page.goto(rig.linkTo(id, { task: 'task-2' }));
  await expect(await chooseOwner(page, 'bob')).toContainText('task-2 waits for task-1');
});

test('a reviewer is offered no action by the page, and is refused by the server', async ({
  page,
  sharedRig,
}) => {
  const rig = await sharedRig();
  const { id, lead, ada } = await rig.startTeam();
  await page.goto(rig.linkTo(id, { role: 'reviewer', task: 'task-1' }));
  await expect(page.getByRole('region', { name: 'Owner' })).toHaveText('No owner');
  await expect(page.getByRole('dialog').getByRole('button', { name: /Assign|Edit|Delete/ })).toHaveCount(0);
  await page.keyboard.press('Escape');
  await page.getByRole('button', { name: 'Attention settings' }).click();
  await expect(
    page.getByRole('dialog', { name: 'Attention settings' }).getByRole('button'),
  ).toHaveAccessibleName('Close');

  const request = { teamId: id, taskId: 'task-1', expectedRevision: 1, ownerId: ada.id };
  // With what the page itself sends.
  const asked = page.waitForRequest(/session\.get/);
  await page.reload();
  const credential = { [TOKENS_HEADER]: (await asked).headers()[TOKENS_HEADER] };
  const post = ([body, credential]) =>
    fetch('/api/trpc/task.reassign', {
      method: 'POST',
      headers: { 'content-type': 'application/json', ...credential },
      body,
    }).then(({ status }) => status);
  expect(await page.evaluate(post, [JSON.stringify(request), credential])).toBe(403);
  const reviewer = apiOf(rig.dashboard, 'reviewer');
  await expect(reviewer.task.reassign.mutate(request)).rejects.toMatchObject({ data: { code: 'FORBIDDEN' } });
  await expect(reviewer.team.enable.mutate({ teamId: id })).rejects.toMatchObject({
    data: { code: 'FORBIDDEN' },
  });
  expect((await lead.listTasks())[0].revision).toBe(1);
});

test('with nine tabs open, a tenth loads and reassigns, and all of them follow', async ({
  context,
  sharedRig,
}) => {
  const rig = await sharedRig();
  const { id } = await rig.startTeam();
  for (let count = 0; count < 10; count += 1) {
    const tab = await context.newPage();
    await tab.goto(rig.linkTo(id, { task: 'task-1' }));
    await expect(connection(tab)).toHaveText('Live');
  }
  await (
    await chooseOwner(context.pages().at(-1), 'ada')
  )
    .getByRole('button', { name: 'Assign to ada' })
    .click();
  for (const tab of context.pages()) await expect(card(tab, 'task-1', 'In progress')).toContainText('ada');
});
