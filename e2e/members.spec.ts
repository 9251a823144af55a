import { expect } from '@playwright/test';
import { apiOf, teamOf } from './support/api';
import { attentionOf, item } from './support/desk';
import { card, test } from './support/fixtures';

const click = (scope, name) => scope.getByRole('button', { name, exact: true }).click();
const memberOf = async (rig, teamId, id) =>
  (await teamOf(rig.api, teamId)).members.find((member) => member.id === id);

test('a loop is flagged within ten repeats, the drawer shows it as one row, and a message ends it', async ({
  page,
  sharedRig,
}) => {
  const rig = await sharedRig();
  const failing = "require('node:test')('adds', () => { throw new Error('wrong'); });";
  const { id, ada } = await rig.startTeam('live', { files: { 'a.test.js': failing } });
  await ada.tryUpdateTask('task-1', 'claim');
  await ada.tool('todo_write', { todos: [{ content: 'Make the test pass', status: 'in_progress' }] });
  await page.goto(rig.linkTo(id));
  for (let run = 0; run < 6; run += 1)
    await ada.tool('bash', { command: 'node --test 2>&1 | tail -40', description: 'Run the tests again' });
  await expect(item(page, 'ada keeps repeating')).toContainText('failed 6 times');
  const tile = page.locator(`[data-member="${ada.id}"]`);
  await expect(tile).toContainText('Looping');

  await tile.click();
  const drawer = page.getByRole('dialog', { name: 'ada', exact: true });
  await expect(drawer).toContainText(
    /Context\d+% full.*Run the tests again.*6 times.*node --test.*Make the test pass/,
  );
  await click(drawer, 'Message…');
  await page.getByRole('textbox').fill('Read the test first.');
  await click(page, 'Send');
  await click(page, 'Done');
  await ada.tool('team_task_list', {});
  void ada.tryTool('bash', {
    command: 'while [ ! -e go ]; do sleep 0.1; done',
    description: 'Wait for the signal',
  });
  await expect(drawer).toContainText(/Wait for the signal · Running.*Read the test first/);
  await expect(tile).toContainText('Wait for the signal');
  await expect.poll(attentionOf(rig, id)).toEqual([]);
  await rig.api.member.interrupt.mutate({ teamId: id, memberId: ada.id });

  const feedAs = async (role) =>
    JSON.stringify(await apiOf(rig.dashboard, role).member.feed.query({ teamId: id, memberId: id }));
  expect(await feedAs('lead')).toContain('Work as a team.');
  expect(await feedAs('reviewer')).not.toContain('Work as a team.');
});

test('a provider that is only retried, and a reply that is cut off, are named', async ({ sharedRig }) => {
  const rig = await sharedRig();
  const { id, ada, bob } = await rig.startTeam();
  await ada.tryUpdateTask('task-1', 'claim');
  await ada.failTurn('Too many requests', 'RATE_LIMIT');
  await expect
    .poll(async () => (await memberOf(rig, id, ada.id)).retrying)
    .toMatchObject({ count: 1, code: 'RATE_LIMIT' });
  await bob.runOn('And so on, and');
  await expect.poll(async () => (await memberOf(rig, id, bob.id)).lastTurn.outcome).toBe('max-tokens');
});

test('an added teammate’s requests use the chosen model and effort, after it reloads and after dsh restarts', async ({
  page,
  startRig,
}) => {
  const rig = await startRig('0.2.1');
  const { id: teamId, lead, ada } = await rig.startTeam();
  await page.goto(rig.linkTo(teamId));
  await click(page, 'Team actions');
  await page.getByRole('menuitem', { name: 'Add a teammate' }).click();
  await page.getByLabel('Name').fill('ada');
  await page.getByLabel('Brief').fill('Review the schema.');
  await page.getByLabel('Model').selectOption('deepseek-pro');
  await page.getByLabel('Reasoning effort').selectOption('max');
  await click(page, 'Add');
  await expect(page.getByRole('alert').filter({ hasText: 'already used that name' })).toBeVisible();
  const wrong = { teamId, name: 'cy', prompt: 'Go.' };
  await expect(rig.api.member.add.mutate({ ...wrong, reasoningEffort: 'extreme' })).rejects.toThrow(
    'UNSUPPORTED_REASONING_EFFORT',
  );
  await expect(rig.api.member.add.mutate({ ...wrong, model: 'none' })).rejects.toThrow('MODEL_UNKNOWN');
  await page.getByLabel('Name').fill('cy');
  await click(page, 'Add');
  await expect(page.getByRole('dialog').getByRole('status')).toContainText('cy has joined');

  const cy = rig.dsh.agent((await lead.listMembers()).find(({ name }) => name === 'cy').id);
  const chosen = { model: 'deepseek-pro', reasoningEffort: 'max' };
  expect(await cy.thinking()).toMatchObject({
    ...chosen,
    heard: [expect.stringContaining('Review the schema.')],
  });
  expect((await ada.thinking()).model).toBe('deepseek-flash');
  await expect.poll(() => memberOf(rig, teamId, cy.id)).toMatchObject(chosen);
  expect((await memberOf(rig, teamId, cy.id)).asked).toBeUndefined();
  await cy.endTurn('Done.');
  await expect.poll(async () => (await memberOf(rig, teamId, cy.id)).status).toBe('inactive');
  await rig.api.member.message.mutate({ teamId, memberId: cy.id, text: 'Again.' });
  expect(await cy.thinking()).toMatchObject(chosen);

  await rig.dsh.stop();
  await rig.dsh.start();
  await rig.dsh.rig.resume(teamId);
  await rig.expectContact(teamId, 'live');
  await rig.api.member.message.mutate({ teamId, memberId: cy.id, text: 'Once more.' });
  expect(await cy.thinking()).toMatchObject(chosen);
});

for (const harness of ['0.2.1', '0.1.5', 'tree']) {
  test(`on ${harness}, a stopped Team stays stopped until a person speaks, and loses no message`, async ({
    sharedRig,
  }) => {
    const rig = await sharedRig(harness);
    const { id: teamId, lead, ada, bob } = await rig.startTeam();
    const statuses = async () => (await teamOf(rig.api, teamId)).members.map(({ status }) => status);
    expect(await rig.api.member.interrupt.mutate({ teamId, memberId: teamId })).toMatchObject({
      wasIdle: false,
    });
    await expect.poll(statuses).toEqual(['idle', 'running', 'running']);
    expect(await rig.api.member.interrupt.mutate({ teamId, memberId: teamId })).toMatchObject({
      wasIdle: true,
    });

    await rig.dsh.rig.prompt(teamId, 'Go on.');
    await lead.thinking();
    await rig.api.member.message.mutate({ teamId, memberId: teamId, text: 'Unread.' });
    const heard = lead.heard.length;
    await rig.api.team.stop.mutate({ teamId });
    // A teammate is unloaded only after dsh has told the Lead of its end, which is what would wake the Lead.
    await expect.poll(statuses).toEqual(['idle', 'inactive', 'inactive']);
    expect([lead.heard.length, (await teamOf(rig.api, teamId)).link.isHalted]).toEqual([heard, true]);
    expect((await rig.dsh.rig.runningAgents()).filter((id) => [teamId, ada.id, bob.id].includes(id))).toEqual(
      [],
    );

    await rig.dsh.rig.prompt(teamId, 'Typed in dsh Web.');
    await expect.poll(async () => (await teamOf(rig.api, teamId)).link.isHalted).toBeUndefined();
    while (!lead.heard.includes('Typed in dsh Web.'))
      await Promise.race([
        lead.endTurn('Noted.').then(() => lead.thinking()),
        expect.poll(() => lead.heard).toContain('Typed in dsh Web.'),
      ]);
    expect(lead.heard.join()).toContain('Unread.');
  });
}

test('on a dsh with no roster, adding a teammate is refused with the reason', async ({ sharedRig }) => {
  const rig = await sharedRig('tree');
  const { id: teamId } = await rig.startTeam();
  await expect(rig.api.member.add.mutate({ teamId, name: 'cy', prompt: 'Go.' })).rejects.toThrow(
    'ADD_UNAVAILABLE',
  );
});

test('each of many tasks has its own outcome, and each party gets one message', async ({ sharedRig }) => {
  const rig = await sharedRig();
  const { id: teamId, ada, bob } = await rig.startTeam();
  for (const taskId of ['task-1', 'task-3']) await ada.tryUpdateTask(taskId, 'claim');
  const tasks = [
    ['task-1', 2],
    ['task-2', 1],
    ['task-3', 2],
    ['task-1', 1],
  ].map(([taskId, expectedRevision]) => ({ taskId, expectedRevision }));
  const request = { teamId, tasks, ownerId: bob.id, notify: true, requestId: 'once' };
  const made = await rig.api.task.reassignMany.mutate(request);
  expect(made.results.map(({ status, code }) => code ?? status)).toEqual([
    'applied',
    'TEAM_TASK_BLOCKED',
    'applied',
    'TEAM_TASK_STALE_REVISION',
  ]);
  expect((await rig.api.task.reassignMany.mutate(request)).followUps).toEqual(made.followUps);
  await Promise.all([ada, bob].map((agent) => agent.tool('team_task_list', {})));
  expect([ada, bob].map(({ heard }) => heard.filter((words) => words.includes('task-1')))).toEqual([
    [expect.stringContaining('task-1, task-3 have been reassigned to bob')],
    [expect.stringContaining('task-1, task-3 are now assigned to you')],
  ]);
});

test('at 720 px, with three items and six members, the running tasks show without scrolling', async ({
  page,
  sharedRig,
}) => {
  const rig = await sharedRig();
  const { id, lead, ada, bob } = await rig.startTeam();
  const others = [];
  for (const name of ['cy', 'di', 'ed']) others.push(await lead.spawn(name, 'More', 'Help.'));
  for (const [at, agent] of [ada, bob, ...others].entries()) {
    await lead.service('createTask', {
      subject: `Build part ${at}`,
      description: 'Text.',
      writeScopes: [`src/part${at}`],
    });
    await agent.tryUpdateTask(`task-${at + 4}`, 'claim');
  }
  for (const agent of others) await agent.failTurn('Insufficient Balance');
  await page.setViewportSize({ width: 720, height: 900 });
  await page.goto(rig.linkTo(id));
  await expect(item(page, 'has failed')).toHaveCount(3);
  for (const number of [4, 8])
    await expect(card(page, `task-${number}`, 'In progress')).toBeInViewport({ ratio: 1 });
  expect((await card(page, 'task-4').boundingBox()).width).toBeGreaterThan(600);
  expect((await page.getByRole('region', { name: 'Completed' }).boundingBox()).height).toBeLessThan(40);
});
