/** The newest generation, whose roster is the subagent tree. Its Team service here is a stand-in. */
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { teamOf } from './support/api';
import { card, chooseOwner, connection, test } from './support/fixtures';

test('the Lead reassigns to an unnamed descendant two levels down', async ({ page, sharedRig }) => {
  const rig = await sharedRig('tree');
  const { id, lead, ada } = await rig.startTeam();
  await page.goto(rig.linkTo(id));
  const grandchild = await ada.spawn('', 'Index tuning', 'Tune the indexes.');
  await expect(
    page.locator(`[data-member="${grandchild.id}"]`).getByRole('img', { name: 'under Storage' }),
  ).toBeVisible();
  const descendants = await rig.dsh.rig.listDescendants(id);
  expect((await teamOf(rig.api, id)).members.slice(1)).toMatchObject(
    descendants.map(({ id, parentId, depth }) => ({ id, parentId, depth, name: null, assignable: true })),
  );

  await card(page, 'task-1').click();
  await (
    await chooseOwner(page, 'Index tuning')
  )
    .getByRole('button', { name: 'Assign to Index tuning' })
    .click();
  await expect(card(page, 'task-1', 'In progress')).toContainText('Index tuning');
  expect((await lead.listTasks())[0]).toMatchObject({ status: 'in_progress', ownerId: grandchild.id });
  // The 0.2.1 runtime under the stand-in messages direct children only, which shows a step failing by itself.
  await expect(page.getByRole('dialog').getByRole('status')).toContainText(
    /Assigned to Index tuning\.Index tuning was not told\. dsh refused/,
  );
});

test('with Team mode off the board is read-only and says so, and the Lead can switch it on', async ({
  page,
  browser,
  sharedRig,
}) => {
  const rig = await sharedRig('tree');
  const { id, lead } = await rig.startTeam();
  await lead.service('setEnabled', false);
  await page.goto(rig.linkTo(id, { task: 'task-1' }));
  await expect(page.getByRole('region', { name: 'Owner' })).toContainText('Team mode is off');
  await expect(page.getByRole('button', { name: 'Assign…' })).toBeDisabled();
  await expect(
    rig.api.task.reassign.mutate({ teamId: id, taskId: 'task-1', expectedRevision: 1, ownerId: id }),
  ).rejects.toMatchObject({
    data: { code: 'PRECONDITION_FAILED', reason: 'TEAM_DISABLED' },
  });

  const reviewer = await browser.newPage();
  await reviewer.goto(rig.linkTo(id, { role: 'reviewer' }));
  await expect(reviewer.getByRole('button', { name: 'Role: Reviewer' })).toBeVisible();
  await expect(reviewer.getByRole('main')).toContainText('Team mode is off');
  await expect(reviewer.getByRole('button', { name: 'Switch Team mode on' })).toHaveCount(0);
  await reviewer.close();

  await page.keyboard.press('Escape');
  await page.getByRole('button', { name: 'Switch Team mode on' }).click();
  await expect(page.getByRole('main')).not.toContainText('Team mode is off');
  expect(await lead.service('isEnabled')).toBe(true);
});

test('on a Team service of an unknown kind the bridge refuses to act, and the page says so', async ({
  page,
  startRig,
}) => {
  const rig = await startRig('unknown');
  const lead = await rig.dsh.startLead(join(rig.folder, 'workspace'), 'Unknown', 'Work as a team.');
  await lead.service('setEnabled', true);
  await lead.service('createTask', { subject: 'Anything', description: 'At all.' });
  await page.goto(rig.linkTo(lead.id));
  await expect(connection(page)).toHaveText('Read-only');
  await expect(page.getByRole('main')).toContainText('a Team service that the bridge does not know');
  await expect(card(page, 'task-1', 'Ready')).toBeVisible();
  await expect(
    rig.api.task.reassign.mutate({
      teamId: lead.id,
      taskId: 'task-1',
      expectedRevision: 1,
      ownerId: lead.id,
    }),
  ).rejects.toMatchObject({
    data: { reason: 'UNKNOWN_TEAM_SERVICE' },
  });
  expect((await lead.listTasks())[0].revision).toBe(1);
});

test('a chat with Team mode on is listed once it has a teammate, and not before', async ({ sharedRig }) => {
  const rig = await sharedRig('tree');
  const { lead } = await rig.startLead();
  // This one's log is written later, so once it is listed the chat's has been read.
  const { id } = await rig.startTeam();
  const listed = async () => (await rig.api.teams.list.query()).teams.map((team) => team.id);
  await expect.poll(listed).toContain(id);
  expect(await listed()).not.toContain(lead.id);
  await lead.spawn('ada', 'Storage', 'Look after storage.');
  await expect.poll(listed).toContain(lead.id);
});
