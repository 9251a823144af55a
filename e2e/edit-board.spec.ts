import { expect } from '@playwright/test';
import { apiOf } from './support/api';
import { card, test } from './support/fixtures';

const dialogOf = (page, name) => page.getByRole('dialog', { name });

test('a task is created, given blockers, moved through every state and deleted, and its history stays', async ({
  page,
  sharedRig,
}) => {
  const rig = await sharedRig();
  const { id, lead, ada } = await rig.startTeam();
  await page.goto(rig.linkTo(id));
  await page.getByRole('button', { name: 'New task' }).click();
  await page.getByLabel('Subject').fill('写文档');
  await page.getByLabel('Description').fill('Both languages.');
  await page.getByRole('textbox', { name: 'Write scopes' }).fill('docs/**');
  await expect(dialogOf(page, 'New task').getByRole('status')).toContainText('dsh has no wildcards');
  await page.getByRole('textbox', { name: 'Write scopes' }).fill('../outside');
  await page.getByRole('checkbox', { name: /^task-2/ }).check();
  await page.getByRole('button', { name: 'Create' }).click();
  await expect(dialogOf(page, 'New task').getByRole('alert')).toContainText(
    'A write scope is a path inside the workspace',
  );
  await page.getByRole('textbox', { name: 'Write scopes' }).fill('./docs/\n\nREADME.md');
  await page.getByRole('button', { name: 'Create' }).click();
  await expect(card(page, 'task-4', 'Blocked')).toContainText('写文档');
  expect((await lead.listTasks())[3]).toMatchObject({
    description: 'Both languages.',
    blockedBy: ['task-2'],
    writeScopes: ['docs', 'README.md'],
  });

  await card(page, 'task-1').click();
  await page.getByRole('button', { name: 'Blockers', exact: true }).click();
  await page.getByRole('checkbox', { name: /^task-4/ }).check();
  await expect(dialogOf(page, 'Blockers of task-1').getByRole('alert')).toHaveText(
    /task-1 would wait for task-4, which waits for task-2, which waits for task-1/,
  );
  await expect(page.getByRole('button', { name: 'Save' })).toBeDisabled();
  await page.getByRole('button', { name: 'Cancel' }).click();
  await page.getByRole('button', { name: 'Delete' }).click();
  await expect(dialogOf(page, 'Delete task-1').getByRole('alert')).toContainText('task-1 blocks task-2');

  await page.goto(rig.linkTo(id, { task: 'task-4' }));
  await page.getByRole('button', { name: 'Blockers', exact: true }).click();
  await page.getByRole('checkbox', { name: /^task-2/ }).uncheck();
  await page.getByRole('button', { name: 'Save' }).click();
  await expect(card(page, 'task-4', 'Ready')).toBeVisible();
  for (const [verb, column] of [
    ['Release', 'Ready'],
    ['Complete', 'Completed'],
    ['Reopen', 'Ready'],
    ['Delete'],
  ]) {
    if (verb === 'Release' || verb === 'Complete') await ada.tryUpdateTask('task-4', 'claim');
    await dialogOf(page, '写文档').getByRole('button', { name: verb, exact: true }).click();
    await dialogOf(page, `${verb} task-4`).getByRole('button', { name: verb }).click();
    await expect(dialogOf(page, `${verb} task-4`)).toBeHidden();
    await expect(card(page, 'task-4', column)).toHaveCount(column ? 1 : 0);
  }
  await expect(
    page
      .getByRole('region', { name: 'History' })
      .getByRole('listitem')
      .filter({ hasText: /Revision \d/ }),
  ).toHaveCount(8);
});

test('a conflict keeps what was typed, and only the edited field is written', async ({ page, sharedRig }) => {
  const rig = await sharedRig();
  const { id, lead } = await rig.startTeam();
  await page.goto(rig.linkTo(id, { task: 'task-3' }));
  await page.getByRole('button', { name: 'Edit' }).click();
  const dialog = dialogOf(page, 'Edit task-3');
  await dialog.getByLabel('Description').fill('Typed with care.');
  // Escape asks first, and Playwright answers no.
  await page.keyboard.press('Escape');
  await page.route(
    '**/task.edit',
    async (route) => {
      await lead.service('updateTask', {
        taskId: 'task-3',
        expectedRevision: 1,
        action: 'edit',
        subject: 'Renamed meanwhile',
      });
      await route.continue();
    },
    { times: 1 },
  );
  await dialog.getByRole('button', { name: 'Save' }).click();
  await expect(dialog.getByRole('alert')).toContainText(
    /Someone else changed this task first.*Renamed meanwhile/,
  );
  await dialog.getByRole('button', { name: 'Continue with revision 2' }).click();
  await dialog.getByRole('button', { name: 'Save' }).click();
  await expect(dialog).toBeHidden();
  expect((await lead.listTasks())[2]).toMatchObject({
    subject: 'Renamed meanwhile',
    description: 'Typed with care.',
  });

  await page.getByRole('button', { name: 'Edit' }).click();
  await dialog.getByLabel('Description').fill('Typed again.');
  await lead.service('updateTask', { taskId: 'task-3', expectedRevision: 3, action: 'delete' });
  await expect(dialog.getByRole('alert')).toHaveText('The task has been deleted.');
  await expect(dialog.getByLabel('Description')).toHaveValue('Typed again.');
});

test('a member is messaged and interrupted from its drawer', async ({ page, sharedRig }) => {
  const rig = await sharedRig();
  const { id, ada } = await rig.startTeam();
  await page.goto(rig.linkTo(id));
  await page.locator(`[data-member="${ada.id}"]`).click();
  await page.getByRole('button', { name: 'Interrupt' }).click();
  await dialogOf(page, 'Interrupt ada').getByRole('button', { name: 'Interrupt' }).click();
  await page.getByRole('button', { name: 'Done' }).click();
  await expect.poll(() => rig.dsh.rig.runningAgents()).not.toContain(ada.id);

  await dialogOf(page, /^ada$/).getByRole('button', { name: 'Message' }).click();
  await page.getByRole('textbox', { name: 'Message' }).fill('Use Postgres.');
  await page.getByRole('button', { name: 'Send' }).click();
  await expect.poll(() => ada.heard.at(-1)).toMatch(/from a person[\s\S]*Use Postgres/);
  await page.getByRole('button', { name: 'Done' }).click();
  await expect(page.getByRole('region', { name: 'Activity' })).toContainText(
    /A person, from the dashboard → ada.*Use Postgres/,
  );
});

test('the server refuses a reviewer every action, and the neighbours', async ({ sharedRig }) => {
  const rig = await sharedRig();
  const { id, ada } = await rig.startTeam();
  const api = apiOf(rig.dashboard, 'reviewer');
  const input = {
    teamId: id,
    taskId: 'task-1',
    expectedRevision: 1,
    subject: 'x',
    description: 'x',
    blockedBy: [],
    memberId: ada.id,
    sessionId: id,
    text: 'x',
    key: 'x',
    minutes: 1,
  };
  const mutations = [
    ...['create', 'edit', 'setDependencies', 'release', 'complete', 'reopen', 'delete'].map(
      (name) => api.task[name],
    ),
    ...[
      api.member.message,
      api.member.interrupt,
      api.team.resume,
      api.neighbours.note,
      api.neighbours.resume,
      api.audit.setChecks,
      api.link.revoke,
      api.attention.snooze,
      api.attention.setThresholds,
    ],
  ];
  for (const procedure of mutations)
    await expect(procedure.mutate(input)).rejects.toMatchObject({ data: { code: 'FORBIDDEN' } });
  await expect(api.neighbours.list.query(input)).rejects.toMatchObject({ data: { code: 'FORBIDDEN' } });
});
