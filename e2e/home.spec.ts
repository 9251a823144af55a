/** What a real dsh does to its home beyond the Team's own events. */
import { cp, mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { runCli } from '@/rig/dashboard';
import { teamOf } from './support/api';
import { card, chooseOwner, connection, test } from './support/fixtures';

test('a fork of the Lead leads a new Team, in which the inherited tasks and teammates count for nothing', async ({
  sharedRig,
}) => {
  const rig = await sharedRig();
  const { id, lead } = await rig.startTeam();
  await lead.endTurn('Planned.');
  await expect.poll(() => rig.dsh.rig.runningAgents()).not.toContain(id);
  const fork = rig.dsh.agent(await rig.dsh.rig.fork(id));
  await rig.dsh.rig.resume(fork.id);
  await fork.service('createTask', { subject: 'The fork’s own', description: 'Numbered from 1.' });

  await expect
    .poll(() => teamOf(rig.api, fork.id))
    .toMatchObject({ tasks: await fork.listTasks(), members: [{ id: fork.id }] });
  expect((await teamOf(rig.api, id)).members).toHaveLength(3);
});

test('an archived Team moves out of the way, still opens, and is not acted on', async ({
  page,
  sharedRig,
}) => {
  const rig = await sharedRig();
  const { lead, title } = await rig.startLead();
  await lead.tool('team_task_create', { subject: 'Old work', description: 'Long ago.' });
  await lead.endTurn('Done.');
  await expect.poll(() => rig.dsh.rig.runningAgents()).not.toContain(lead.id);
  await page.goto(rig.dashboard.links.lead);
  await expect(page.getByRole('link', { name: title })).toBeVisible();

  await rig.dsh.rig.archive(lead.id);
  await expect(
    rig.api.member.message.mutate({ teamId: lead.id, memberId: lead.id, text: 'Are you there?' }),
  ).rejects.toMatchObject({ data: { code: 'PRECONDITION_FAILED', reason: 'TEAM_ARCHIVED' } });
  await page.getByText(/^Archived/).click();
  await page.getByRole('link', { name: title }).click();
  await expect(page.getByRole('main')).toContainText('This session is archived');
  await expect(card(page, 'task-1')).toContainText('Old work');
  await card(page, 'task-1').click();
  await expect(page.getByRole('button', { name: 'Assign…' })).toBeDisabled();
  await expect(page.getByRole('region', { name: 'Owner' })).toContainText('Unarchive it in dsh Web');
});

for (const harness of ['0.2.1', '0.1.5'] as const) {
  // No installable dsh has the SQLite backend. Here a real dsh stores its sessions where the dashboard cannot
  // see them, and its home holds what that backend leaves: the database file, and logs that have gone stale.
  test(`sessions kept in SQLite are read through the bridge of dsh ${harness}, and flagged without it`, async ({
    page,
    startRig,
  }) => {
    const rig = await startRig(harness, {
      rows: (folder) => [{ id: 'session-persistence-jsonl', config: { root: join(folder, 'store') } }],
    });
    const sessions = join(rig.dsh.home, 'sessions');
    await mkdir(join(sessions, '.segments'), { recursive: true });
    await writeFile(join(sessions, '.segments', 'sessions.sqlite'), '');
    const { id, ada } = await rig.startTeam();
    await cp(join(rig.folder, 'store'), sessions, { recursive: true });

    await page.goto(rig.linkTo(id));
    await ada.service('updateTask', { taskId: 'task-1', expectedRevision: 1, action: 'claim' });
    await card(page, 'task-1', 'In progress').click();
    await (await chooseOwner(page, 'bob')).getByRole('button', { name: 'Assign to bob' }).click();
    await expect(page.getByRole('dialog').getByRole('status')).toContainText('Assigned to bob');
    const status = async () => JSON.parse(await runCli(rig.dsh.home, ['status', '--json']));
    expect(await status()).toMatchObject({
      teams: [{ tasks: [{ ownerName: 'bob' }, {}, {}] }],
      warnings: [],
    });

    await rig.dsh.stop();
    await expect(connection(page)).toHaveText('Logs only');
    await expect(page.locator('main')).toContainText('may be out of date');
    await expect(card(page, 'task-1', 'In progress')).toContainText('bob');
    const stale = await status();
    expect(stale.teams[0].tasks[0].revision).toBe(1);
    expect(stale.warnings).toContainEqual(expect.objectContaining({ code: 'STORE_SQLITE' }));
  });
}
