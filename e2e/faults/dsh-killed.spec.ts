import { stat } from 'node:fs/promises';
import { expect } from '@playwright/test';
import { teamOf } from '../support/api';
import { chooseOwner, connection } from '../support/fixtures';
import { churn, limitFileSize, logOf, seededIntegers, skipWithout, test } from './support';

const [tornShare, otherShare] = seededIntegers(2, 10, 80).map((percent) => percent / 100);

async function restart(rig, dshProbe, teamId, tab) {
  await expect(connection(tab)).toHaveText('Logs only');
  await rig.dsh.stop('SIGKILL');
  await rig.dsh.start(dshProbe.rows);
  await rig.dsh.rig.resume(teamId);
  await expect(connection(tab)).toHaveText('Live');
}

test('dsh dies inside a write of its own, and the pages follow its repair of the log', async ({
  probedTeam: { rig, id, lead },
  dshProbe,
  openTab,
  converge,
}) => {
  const tab = await openTab(rig.dashboard, id);
  const path = await logOf(rig.dsh.home, id);

  // At 0.999 only the frame's checksum is cut, so dsh salvages an event that the dashboard has not shown.
  for (const share of [otherShare, 0.999]) {
    await churn(lead);
    const before = await lead.listTasks();
    await (await dshProbe.inDsh()).dieInWrite({ path, share });
    void lead.service('createTask', { subject: `Cut at ${share}`, description: 'Torn.' });
    await restart(rig, dshProbe, id, tab);
    expect(await lead.listTasks()).toHaveLength(before.length + Number(share === 0.999));
    await converge(lead);
    await churn(lead);
    await converge(lead);
    expect((await teamOf(rig.api, id)).warnings).toEqual([]);
  }
});

test('dsh dies before, inside and after the write of a reassignment, which is unconfirmed and never applied twice', async ({
  probedTeam: { rig, id, lead, ada },
  dshProbe,
  openTab,
  converge,
}) => {
  const watching = await openTab(rig.dashboard, id);
  const tab = await openTab(rig.dashboard, id, 'task-1');
  const history = tab.getByRole('region', { name: 'History' });
  const path = await logOf(rig.dsh.home, id);

  for (const share of [0, tornShare, 1]) {
    const dialog = await chooseOwner(tab, 'ada');
    // A change is flushed with all that came before it, so the next write is the reassignment's own.
    await churn(lead, 3);
    await (await dshProbe.inDsh()).dieInWrite({ path, share });
    await dialog.getByRole('button', { name: 'Assign to ada' }).click();
    await expect(dialog).toContainText('may or may not have happened');
    await dialog.getByRole('button', { name: 'Cancel' }).click();
    await restart(rig, dshProbe, id, watching);

    await converge(lead);
    expect((await lead.listTasks())[0].revision).toBe(share === 1 ? 2 : 1);
    await expect(history).toContainText(/[Uu]nconfirmed/);
  }

  await expect(history).toContainText(/nobody → ada/);
  const journal = await rig.api.team.journal.query({ teamId: id });
  expect(journal.map(({ outcome }) => outcome.status)).toEqual(Array(3).fill('unconfirmed'));
  await expect(
    rig.api.task.reassign.mutate({ teamId: id, taskId: 'task-1', expectedRevision: 1, ownerId: ada.id }),
  ).rejects.toMatchObject({ data: { code: 'CONFLICT' } });
  expect((await lead.listTasks())[0]).toMatchObject({ revision: 2, ownerName: 'ada' });
});

test('a reassignment that dsh applies but cannot store is unconfirmed, not refused', async ({
  probedTeam: { rig, id, lead, ada },
  dshProbe,
  openTab,
  converge,
}) => {
  skipWithout('prlimit');
  await openTab(rig.dashboard, id);
  await churn(lead, 3);
  const pid = await (await dshProbe.inDsh()).pid();

  await limitFileSize(pid, (await stat(await logOf(rig.dsh.home, id))).size + Math.ceil(100 * tornShare));
  await expect(
    rig.api.task.reassign.mutate({ teamId: id, taskId: 'task-1', expectedRevision: 1, ownerId: ada.id }),
  ).rejects.toMatchObject({ message: expect.stringContaining('EFBIG'), data: { reason: 'UNCONFIRMED' } });

  await limitFileSize(pid, 'unlimited');
  await churn(lead, 3);
  expect((await lead.listTasks())[0]).toMatchObject({ revision: 2, ownerName: 'ada' });
  await converge(lead);
});
