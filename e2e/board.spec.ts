import { expect } from '@playwright/test';
import { runCli } from '@/rig/dashboard';
import { teamOf, watchTeam } from './support/api';
import { card, connection, test } from './support/fixtures';

test('an agent’s claim and completion arrive without a reload, and make a dependent ready', async ({
  page,
  sharedRig,
}) => {
  const rig = await sharedRig();
  const { id, ada } = await rig.startTeam();
  await page.goto(rig.linkTo(id));
  await expect(connection(page)).toHaveText('Live');
  await expect(card(page, 'task-2', 'Blocked').getByRole('img', { name: 'Ready' })).toBeVisible();
  let loads = 0;
  page.on('load', () => (loads += 1));

  await ada.tryUpdateTask('task-1', 'claim');
  await expect(card(page, 'task-1', 'In progress')).toContainText('adaWorking');
  await expect(card(page, 'task-2', 'Blocked').getByRole('img', { name: 'In progress' })).toBeVisible();
  await expect(page.locator(`[data-member="${ada.id}"]`)).toContainText('task-1');

  await ada.tryUpdateTask('task-1', 'complete');
  await expect(card(page, 'task-1', 'Completed')).toContainText('ada');
  await expect(card(page, 'task-2', 'Ready').getByRole('img', { name: 'Completed' })).toBeVisible();
  expect(loads).toBe(0);
});

test('an overlap appears with its task and path, and clears', async ({ page, sharedRig }) => {
  const rig = await sharedRig();
  const { id, lead, ada, bob } = await rig.startTeam();
  await page.goto(rig.linkTo(id));
  await expect(card(page, 'task-3', 'Ready')).not.toContainText('Overlaps');

  await ada.tryUpdateTask('task-1', 'claim');
  await bob.tryUpdateTask('task-3', 'claim');
  await expect(card(page, 'task-1', 'In progress')).toContainText('Overlaps task-3 on src/db/seed.js');
  await expect(card(page, 'task-3', 'In progress')).toContainText('Overlaps task-1 on src/db/seed.js');

  await bob.tryUpdateTask('task-3', 'complete');
  await expect(card(page, 'task-1', 'In progress')).not.toContainText('Overlaps');
  // dsh still warns on the completed task. Its card stays calm.
  expect((await lead.listTasks())[2].writeScopeWarnings).toEqual(['write scopes overlap with task-1']);
  await expect(card(page, 'task-3', 'Completed')).not.toContainText('Overlaps');
});

test('new Teams and teammates appear by themselves', async ({ page, sharedRig }) => {
  const rig = await sharedRig();
  await page.goto(rig.dashboard.links.lead);
  await expect(connection(page)).toHaveText('Live');
  const { lead, title } = await rig.startLead();
  await lead.tool('team_task_create', { subject: 'First', description: 'The first task.' });
  await page.getByRole('link', { name: title }).click();
  await expect(card(page, 'task-1', 'Ready')).toBeVisible();

  const carol = await lead.spawn('carol', 'Reviews', 'Review things.');
  const tile = page.locator(`[data-member="${carol.id}"]`);
  await expect(tile).toContainText('carolWorking');
  await carol.tryUpdateTask('task-1', 'claim');
  await carol.tool('send_message', { target: 'lead', message: 'I have started.' });
  await carol.failTurn('Insufficient Balance');
  await expect(card(page, 'task-1', 'In progress')).toContainText('carolFailed');
  await tile.getByRole('button').click();
  await expect(page.getByRole('dialog', { name: 'carol' })).toContainText(
    /Insufficient Balance.*carol → lead.*I have started/,
  );
});

test('the drawer is in the URL, shows hostile text as text, and keeps a deleted task’s history', async ({
  page,
  sharedRig,
}) => {
  const rig = await sharedRig();
  const { id, lead } = await rig.startTeam();
  const subject = '<img src=x onerror=alert(1)>';
  const description =
    '<script>alert(1)</script>\n\n![pixel](/pixel.png) key sk-0123456789abcdef0123456789abcdef';
  await lead.tool('team_task_create', { subject, description, blocked_by: ['task-1'] });
  await page.goto(rig.linkTo(id));
  await card(page, 'task-4').click();
  const drawer = page.getByRole('dialog');
  await expect(page).toHaveURL(/\?task=task-4$/);
  await expect(drawer.getByRole('heading', { name: subject })).toBeVisible();
  await expect(drawer.getByRole('region', { name: 'Description' })).toContainText(
    /<script>alert\(1\)<\/script>\s*!\[pixel]\(\/pixel\.png\) key \[masked]/,
  );
  await expect(drawer.locator('img, script')).toHaveCount(0);

  await drawer.getByRole('region', { name: 'Blocked by' }).getByRole('button').click();
  await expect(drawer.getByRole('heading', { name: 'Design the schema' })).toBeVisible();
  await page.goBack();
  await lead.tryUpdateTask('task-4', 'delete');
  await expect(drawer).toContainText('This task has been deleted');
  await expect(drawer.getByRole('region', { name: 'History' })).toContainText('Status: pending → deleted');
  await page.keyboard.press('Escape');
  await expect(drawer).toBeHidden();
  await expect(card(page, 'task-4')).toHaveCount(0);
});

test('a subscriber gets a snapshot, then small deltas, and resumes without loss or duplicates', async ({
  sharedRig,
}) => {
  const rig = await sharedRig();
  const { id, lead } = await rig.startTeam();
  for (let count = 4; count <= 256; count += 1) {
    await lead.service('createTask', {
      subject: `Task ${count}`,
      description: 'Text. '.repeat(80),
      blockedBy: ['task-1'],
      writeScopes: ['src'],
    });
  }
  const first = watchTeam(rig.api, id);
  await expect.poll(() => first.team?.tasks.length).toBe(256);
  expect(first.updates[0].data.type).toBe('snapshot');

  // This changes the warnings on 254 other tasks.
  await lead.service('updateTask', { taskId: 'task-1', expectedRevision: 1, action: 'claim' });
  await expect
    .poll(() => first.team.tasks[255].writeScopeWarnings)
    .toEqual(['write scopes overlap with task-1']);
  expect(JSON.stringify(first.updates.at(-1)).length).toBeLessThan(1000);
  first.stop();

  await lead.service('updateTask', { taskId: 'task-1', expectedRevision: 2, action: 'complete' });
  await lead.service('updateTask', { taskId: 'task-3', expectedRevision: 1, action: 'delete' });
  const resumed = watchTeam(rig.api, id, first);
  await expect.poll(() => resumed.team.tasks).toMatchObject(await lead.listTasks());
  resumed.stop();
  const counters = [first.updates.at(-1), ...resumed.updates].map((update) =>
    Number(update.id.split('.')[1]),
  );
  expect(counters).toEqual(counters.map((_, index) => counters[0] + index));
  expect(resumed.updates.map(({ data }) => data.type)).not.toContain('snapshot');
});

test('status --json prints the Team that a snapshot holds', async ({ sharedRig }) => {
  const rig = await sharedRig();
  const { id, lead, ada } = await rig.startTeam();
  await ada.tryUpdateTask('task-1', 'claim');
  await expect(async () => {
    const printed = JSON.parse(await runCli(rig.dsh.home, ['status', '--json'])).teams.find(
      (team) => team.id === id,
    );
    expect(printed.tasks).toMatchObject(await lead.listTasks());
    expect(printed).toEqual(await teamOf(rig.api, id));
  }).toPass();
});

test('the roster shows a member’s tool, model and tokens, and its messages with their receipts', async ({
  page,
  sharedRig,
}) => {
  const rig = await sharedRig();
  const { id, lead, ada } = await rig.startTeam();
  await page.goto(rig.linkTo(id));
  const tile = page.locator(`[data-member="${ada.id}"]`);
  const waited = ada.tool('wait_agent', { timeout_ms: 600_000 });
  await expect(tile).toHaveText(/^adawait_agent · .*\d.* tok/);
  await lead.tool('send_message', { target: 'ada', message: 'First.' });
  await waited;
  await lead.tool('send_message', { target: 'ada', message: 'Second.' });

  await tile.click();
  const drawer = page.getByRole('dialog', { name: 'ada' });
  await expect(drawer).toContainText(/Modeldeepseek-flashTokens[\d,]+ in/);
  await expect(drawer.getByRole('listitem')).toHaveText([
    /In the inbox.*Second/,
    /Taken up.*First/,
    /wait_agent/,
    /It was told/,
  ]);
});
