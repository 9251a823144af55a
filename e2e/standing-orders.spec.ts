import { expect } from '@playwright/test';
import { startDashboard } from '@/rig/dashboard';
import { teamOf } from './support/api';
import { attentionOf } from './support/desk';
import { card, chooseOwner, test } from './support/fixtures';

const order = (rig, teamId, ownerId, expectedRevision = 1) =>
  rig.api.task.assignWhenReady.mutate({ teamId, taskId: 'task-2', expectedRevision, ownerId });
const shownOrder = (rig, teamId) => async () => (await teamOf(rig.api, teamId)).tasks[1].order;

async function unblock({ ada }) {
  for (const action of ['claim', 'complete']) await ada.tryUpdateTask('task-1', action);
}

test('a blocked task reaches its chosen owner once, with no page open, across a restart and with two dashboards', async ({
  page,
  startRig,
}) => {
  const rig = await startRig('0.2.1');
  const team = await rig.startTeam();
  const { id: teamId, lead, bob } = team;
  await bob.endTurn('Nothing for me.');
  await page.goto(rig.linkTo(teamId, { task: 'task-2' }));
  await (await chooseOwner(page, 'bob')).getByRole('button', { name: 'Assign to bob when ready' }).click();
  await expect(card(page, 'task-2', 'Blocked')).toContainText('Goes to bob when ready');
  await page.close();

  await rig.restartDashboard();
  const second = await startDashboard(rig.dsh.home, ['--port', '0']);
  await unblock(team);
  await expect.poll(() => bob.heard.at(-1)).toContain('standing order, task-2 is now assigned to you');
  await second.stop();
  await rig.restartDashboard();
  await rig.expectContact(teamId, 'live');
  await bob.tryUpdateTask('task-2', 'release');
  // The Team's queue is first in, first out, so whatever the order would still do is done by then.
  await rig.api.member.interrupt.mutate({ teamId, memberId: team.ada.id });

  expect(bob.heard.filter((words) => words.includes('task-2'))).toHaveLength(1);
  expect((await lead.listTasks())[1]).toMatchObject({ status: 'pending', revision: 3 });
  expect((await rig.api.team.journal.query({ teamId })).slice(0, -1)).toMatchObject([
    { actor: { kind: 'standing-order' }, action: { kind: 'reassign' }, outcome: { status: 'applied' } },
    { actor: { kind: 'standing-order' }, action: { kind: 'message' }, outcome: { status: 'applied' } },
  ]);
  const { revisions } = await rig.api.audit.task.query({ teamId, taskId: 'task-2' });
  expect(revisions[1].actor).toMatchObject({ kind: 'operator', isStandingOrder: true });
});

test('an order waits for a Lead that is not loaded, and does not load it', async ({ startRig }) => {
  const rig = await startRig('0.2.1');
  const team = await rig.startTeam();
  await order(rig, team.id, team.bob.id);
  await rig.dashboard.stop();
  await unblock(team);
  await rig.dsh.stop();
  await Promise.all([rig.dsh.start(), rig.restartDashboard()]);
  await rig.expectContact(team.id, 'lead-not-loaded');
  expect([
    await rig.api.team.journal.query({ teamId: team.id }),
    await shownOrder(rig, team.id)(),
  ]).toMatchObject([[], { ownerId: team.bob.id }]);
  await rig.dsh.rig.resume(team.id);
  await expect.poll(() => team.bob.heard.join()).toContain('task-2 is now assigned to you');
});

const TROUBLES = {
  'owner has failed': [({ bob }) => bob.failTurn('No credit'), 'bob had failed'],
  'brief has changed': [
    ({ lead }) =>
      lead.service('updateTask', {
        taskId: 'task-2',
        expectedRevision: 1,
        action: 'edit',
        description: 'Other.',
      }),
    'have changed',
  ],
  'scopes have changed': [
    ({ lead }) =>
      lead.service('updateTask', {
        taskId: 'task-2',
        expectedRevision: 1,
        action: 'edit',
        writeScopes: ['src'],
      }),
    'have changed',
  ],
};
for (const [when, [cause, evidence]] of Object.entries(TROUBLES)) {
  test(`an order does nothing and raises an item when its ${when}`, async ({ sharedRig }) => {
    const rig = await sharedRig();
    const team = await rig.startTeam();
    await order(rig, team.id, team.bob.id);
    await cause(team);
    await unblock(team);
    await expect
      .poll(attentionOf(rig, team.id))
      .toMatchObject([{ kind: 'order-failed', evidence: expect.stringContaining(evidence) }]);
    const { revision, status } = (await team.lead.listTasks())[1];
    await order(rig, team.id, null, revision);
    expect([
      status,
      await attentionOf(rig, team.id)(),
      await rig.api.team.journal.query({ teamId: team.id }),
    ]).toEqual(['pending', [], []]);
  });
}

test('an order never takes a task that someone has claimed, nor runs once cancelled', async ({
  startRig,
}) => {
  const rig = await startRig('0.2.1');
  const [claimed, cancelled] = [await rig.startTeam(), await rig.startTeam()];
  await expect(order(rig, claimed.id, 'nobody')).rejects.toThrow('TEAM_MEMBER_NOT_FOUND');
  await expect(order(rig, claimed.id, claimed.bob.id, 7)).rejects.toThrow('TEAM_TASK_STALE_REVISION');
  for (const { id, bob } of [claimed, cancelled]) await order(rig, id, bob.id);
  await order(rig, cancelled.id, null);
  await rig.dashboard.stop();
  await Promise.all([unblock(claimed), unblock(cancelled)]);
  await claimed.ada.tryUpdateTask('task-2', 'claim');
  await rig.restartDashboard();
  for (const { id: teamId, bob } of [claimed, cancelled]) {
    await rig.expectContact(teamId, 'live');
    await rig.api.member.interrupt.mutate({ teamId, memberId: bob.id });
    expect([await shownOrder(rig, teamId)(), await rig.api.team.journal.query({ teamId })]).toMatchObject([
      undefined,
      [{ action: { kind: 'interrupt' } }],
    ]);
  }
});
