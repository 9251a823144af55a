import { expect } from '@playwright/test';
import { card, test } from './support/fixtures';

test('the graph agrees with the board, holds still as states change, and lights up a selection', async ({
  page,
  sharedRig,
}) => {
  const rig = await sharedRig();
  const { id, lead, ada } = await rig.startTeam();
  for (const blockedBy of [['task-2'], ['task-1']])
    await lead.service('createTask', { subject: 'More', description: 'Text.', blockedBy });
  await page.goto(rig.linkTo(id));
  await expect(card(page, 'task-4', 'Blocked')).toBeVisible();
  await page.getByRole('tab', { name: 'Graph' }).click();
  await expect(page.getByRole('status', { name: 'Graph summary' })).toContainText('task-1 → task-2 → task-4');
  await expect(card(page, 'task-4').getByRole('img', { name: 'Blocked' })).toBeVisible();
  await expect(card(page, 'task-1')).toContainText('Unlocks 2 now, 3 in all');
  const edges = await page
    .locator('[data-edges] path')
    .evaluateAll((all) => all.map((path) => path.getAttribute('d')));
  expect(edges.join('').match(/M/g)).toHaveLength(3);
  const places = () =>
    page
      .locator('.react-flow__node, .react-flow__viewport')
      .evaluateAll((all) => all.map(({ style }) => style.transform));
  await card(page, 'task-2').click();
  const before = await places();

  await ada.tryUpdateTask('task-1', 'claim');
  await expect(card(page, 'task-4')).toContainText('task-1 (ada)');
  for (const [task, relation] of [
    ['task-1', 'upstream'],
    ['task-4', 'downstream'],
    ['task-5', 'unrelated'],
  ])
    await expect(card(page, task)).toHaveAttribute('data-relation', relation);
  await ada.tryUpdateTask('task-1', 'complete');
  await expect(card(page, 'task-2').getByRole('img', { name: 'Ready' })).toBeVisible();
  expect(await places()).toEqual(before);
  await card(page, 'task-2').click();
  await expect(page.getByRole('dialog', { name: 'Write the queries' })).toBeVisible();
});

test('scopes and neighbours show who else is at work in the workspace, and a note gets a receipt', async ({
  page,
  sharedRig,
}) => {
  const rig = await sharedRig();
  const { id, cwd, ada, bob } = await rig.startTeam();
  await ada.tryUpdateTask('task-1', 'claim');
  const neighbour = await rig.dsh.startLead(cwd, 'Quick fix', 'Fix the index.');
  await neighbour.service('createTask', {
    subject: 'Index',
    description: 'Text.',
    writeScopes: ['src/db/index.js'],
  });
  await neighbour.tryUpdateTask('task-1', 'claim');
  await neighbour.tool('write', { file_path: 'src/db/index.js', content: 'throw new Error();\n' });
  await neighbour.tool('bash', { command: 'node --test src/db/index.js', description: 'Check' });
  await neighbour.endTurn('It does not pass yet.');
  const elsewhere = await rig.dsh.startLead(`${cwd}2`, 'Next door', 'Hello.');

  await page.goto(rig.linkTo(id));
  await page.getByRole('tab', { name: 'Scopes' }).click();
  await expect(page.locator('[data-path="src/db/seed.js"]')).toContainText(
    'Will overlap if started: task-1, task-3',
  );
  await expect(page.locator('[data-path="src/db/index.js"]')).toContainText(
    'Another Team is at work here: Quick fix, task-1',
  );
  await bob.tryUpdateTask('task-3', 'claim');
  await expect(page.locator('[data-path="src/db/seed.js"]')).toContainText('Overlapping now: task-1, task-3');

  await page.getByRole('tab', { name: 'Neighbours' }).click();
  const article = page.getByRole('article');
  await expect(article).toHaveText(
    /^Quick fix.*Idle.*src\/db\/index.js.*Inside the scope of our running task-1.*Failed with exit code 1.*Person: Fix the index.*Agent: It does not pass yet/,
  );
  const send = async (text) => {
    await article.getByRole('button', { name: 'Send a note…' }).click();
    await page.getByRole('textbox', { name: 'Message' }).fill(text);
    await page.getByRole('button', { name: 'Send', exact: true }).click();
  };
  await send('Leave src/db to us.');
  await expect(article).toContainText('Leave src/db to us. Taken up');
  await expect.poll(() => neighbour.heard.at(-1)).toMatch(/from a person[\s\S]*Leave src\/db to us/);
  // Its model has not answered the first, so the second waits in its inbox.
  await send('Thank you.');
  await expect(article).toContainText('Thank you. In the inbox');
  await expect(
    rig.api.neighbours.note.mutate({ teamId: id, sessionId: elsewhere.id, text: 'Hello' }),
  ).rejects.toMatchObject({ data: { reason: 'NOT_A_NEIGHBOUR' } });

  for (const words of ['Understood.', 'You are welcome.']) await neighbour.endTurn(words);
  await expect.poll(() => rig.dsh.rig.runningAgents()).not.toContain(neighbour.id);
  await rig.dsh.rig.archive(neighbour.id);
  await expect(page.getByRole('heading', { name: 'No neighbours' })).toBeVisible();
});

test('the timeline marks a reopening in the lane of whoever had completed the task, and nests subagents', async ({
  page,
  sharedRig,
}) => {
  const rig = await sharedRig('tree');
  const { id, ada } = await rig.startTeam();
  const helper = await ada.spawn('', 'Index tuning', 'Tune the indexes.');
  const task = { teamId: id, taskId: 'task-1' };
  await page.goto(`${rig.linkTo(id)}&view=timeline`);
  const lane = page.getByRole('group', { name: 'Index tuning' });
  await expect(lane.getByRole('img', { name: 'under Storage' })).toBeVisible();

  await rig.api.task.reassign.mutate({ ...task, expectedRevision: 1, ownerId: helper.id });
  await rig.api.task.complete.mutate({ ...task, expectedRevision: 2 });
  await rig.api.task.reopen.mutate({ ...task, expectedRevision: 3 });
  const mark = page.getByRole('button', { name: /^task-1: reopened at/ });
  const [inner, outer] = [await mark.boundingBox(), await lane.boundingBox()];
  expect(inner.y).toBeGreaterThan(outer.y);
  expect(inner.y + inner.height).toBeLessThan(outer.y + outer.height);
  await mark.click();
  await expect(page.getByRole('dialog', { name: 'Design the schema' })).toBeVisible();
});

test('filters are in the URL, and the keyboard, the palette and a drag all reach the reassign dialog', async ({
  page,
  sharedRig,
}) => {
  const rig = await sharedRig();
  const { id, bob } = await rig.startTeam();
  await page.goto(rig.linkTo(id));
  await expect(page.locator('[data-task]')).toHaveCount(3);
  await page.keyboard.press('/');
  await page.keyboard.type('seed an');
  await expect(page.locator('[data-task]')).toHaveCount(0);
  await page.getByRole('searchbox', { name: 'Search tasks' }).fill('seed');
  await page.keyboard.press('Enter');
  await expect(card(page, 'task-3').getByRole('button')).toBeFocused();
  await page.getByLabel('Filter by state').selectOption('Ready');
  await expect(page).toHaveURL(/state=ready/);
  await page.reload();
  await expect(page.locator('[data-task]')).toHaveText([/^task-3/]);
  await page.getByRole('button', { name: 'Clear' }).click();

  for (const key of ['j', 'ArrowRight', 'ArrowDown', 'a']) await page.keyboard.press(key);
  await expect(page.getByRole('dialog', { name: 'Assign task-3' })).toBeVisible();
  await page.keyboard.press('Escape');
  await expect(card(page, 'task-3').getByRole('button')).toBeFocused();

  for (const words of ['schema', 'assign']) {
    await page.keyboard.press('ControlOrMeta+k');
    await page.getByRole('combobox', { name: 'Commands' }).fill(words);
    await expect(page.getByRole('option', { selected: true })).toHaveText(new RegExp(words, 'i'));
    await page.keyboard.press('Enter');
  }
  await expect(page.getByRole('dialog', { name: 'Assign task-1' }).getByRole('radio').first()).toBeFocused();
  await page.keyboard.press('Space');
  await page.keyboard.press('Enter');
  await expect(card(page, 'task-1', 'In progress')).toContainText('ada');

  await page.goto(rig.linkTo(id));
  await card(page, 'task-3').dragTo(page.locator(`[data-member="${bob.id}"]`));
  await page.getByRole('button', { name: 'Assign to bob' }).click();
  await expect(card(page, 'task-3', 'In progress')).toContainText('bob');
});

test('Back undoes a click on a tab in one step', async ({ page, sharedRig }) => {
  const rig = await sharedRig();
  await page.goto(rig.linkTo((await rig.startTeam()).id));
  for (const name of ['Graph', 'Scopes']) await page.getByRole('tab', { name }).click();
  await page.goBack();
  await expect(page.getByRole('tab', { selected: true })).toHaveText('Graph');
});

test('the focus stays on a task that moves to another column', async ({ page, sharedRig }) => {
  const rig = await sharedRig();
  const { id, ada } = await rig.startTeam();
  await page.goto(rig.linkTo(id));
  await card(page, 'task-3').getByRole('button').press('a');
  await page.getByRole('radio', { name: /^ada/ }).check();
  await page.getByRole('button', { name: 'Assign to ada' }).click();
  await expect(card(page, 'task-3', 'In progress')).toBeVisible();
  await page.getByRole('button', { name: 'Done' }).click();
  await expect(card(page, 'task-3', 'In progress').getByRole('button')).toBeFocused();

  await ada.tryUpdateTask('task-3', 'complete');
  await expect(card(page, 'task-3', 'Completed').getByRole('button')).toBeFocused();
});
