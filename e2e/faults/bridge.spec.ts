import { rm, writeFile } from 'node:fs/promises';
import { expect } from '@playwright/test';
import { announcementFolder } from '@/plugin/contract';
import { runCli } from '@/rig/dashboard';
import { teamOf } from '../support/api';
import { connection } from '../support/fixtures';
import { FaultyProxy } from './proxy';
import { bridgesIn, churn, test } from './support';

/** A task from start to end, through the agent's own tools. */
async function work(agent, subject) {
  const { id } = JSON.parse(await agent.tool('team_task_create', { subject, description: 'By an agent.' }));
  for (const action of ['claim', 'complete'])
    expect(await agent.tryUpdateTask(id, action)).toMatchObject({ isError: false });
}

test('the bridge’s answer is lost, or its stream is cut, and nothing is applied twice or missed', async ({
  startRig,
  own,
  openTab,
  converge,
}) => {
  const rig = await startRig('0.2.1');
  const { id: teamId, lead, ada } = await rig.startTeam();
  const [{ file, ...announcement }] = await bridgesIn(rig.dsh.home);
  const proxy = await own(FaultyProxy.start(announcement.port));
  await writeFile(file, JSON.stringify({ ...announcement, port: proxy.port }));
  await rig.restartDashboard();
  const tab = await openTab(rig.dashboard, teamId, 'task-1');

  // A new task has no revision to protect it, so only the command's id keeps it from being made twice.
  proxy.answersToSwallow = 1;
  await rig.api.task.create.mutate({ teamId, subject: 'Made once', description: 'Asked twice.' });
  expect(proxy.requests.filter((request) => request.startsWith('POST'))).toHaveLength(2);
  expect((await lead.listTasks()).filter(({ subject }) => subject === 'Made once')).toHaveLength(1);

  proxy.answersToSwallow = Infinity;
  await expect(
    rig.api.task.reassign.mutate({
      teamId,
      taskId: 'task-1',
      expectedRevision: 1,
      ownerId: ada.id,
      notify: true,
    }),
  ).rejects.toMatchObject({ data: { reason: 'UNCONFIRMED' } });
  expect((await lead.listTasks())[0]).toMatchObject({ revision: 2, ownerName: 'ada' });
  await converge(lead);
  const history = tab.getByRole('region', { name: 'History' });
  await expect(history).toContainText(/[Uu]nconfirmed/);
  await expect(history).toContainText('nobody → ada');

  proxy.cut();
  await expect(connection(tab)).toHaveText('Logs only');
  await churn(lead);
  await converge(lead);
  proxy.restore();
  await expect(connection(tab)).toHaveText('Live');
});

test('a bridge that fails in every listener disturbs no agent, and recovers', async ({
  probedTeam: { rig, id, lead, ada, bob },
  dshProbe,
  openTab,
  converge,
}) => {
  const tab = await openTab(rig.dashboard, id);
  const inDsh = await dshProbe.inDsh();

  // `write` fails in the bridge's deferred work, and the others inside dsh's own call to a listener.
  for (const call of ['write', 'queueMicrotask', 'setTimeout', 'setImmediate']) {
    await inDsh.breakBridge([call]);
    while (!(await inDsh.bridgeFailures())[call]) {
      await work(bob, `While ${call} fails`);
      await bob.endTurn('Done.');
      await lead.tool('send_message', { target: 'bob', message: 'Go on.' });
      await bob.thinking();
    }
    await converge(lead);
  }
  expect((await rig.dsh.rig.runningAgents()).sort()).toEqual([id, ada.id, bob.id].sort());

  // Only the bridge's presence can say that the Lead has a new teammate at work.
  await inDsh.breakBridge([]);
  const cy = await lead.spawn('cy', 'Docs', 'Look after the docs.');
  await cy.thinking();
  await expect
    .poll(async () => (await teamOf(rig.api, id)).members.find((member) => member.id === cy.id)?.status)
    .toBe('running');
  await expect(connection(tab)).toHaveText('Live');
});

test('a bridge that cannot announce itself disturbs no agent, and announces itself once it can', async ({
  startRig,
  openTab,
  converge,
}) => {
  const rig = await startRig('0.2.1', { connect: false });
  const { id, lead } = await rig.startTeam('no-bridge');
  const tab = await openTab(rig.dashboard, id);
  const folder = announcementFolder(rig.dsh.home);
  await writeFile(folder, 'A file is in the way.');
  await runCli(rig.dsh.home, ['connect']);
  await rig.dsh.stop('SIGKILL');
  await rig.dsh.start();
  await rig.dsh.rig.prompt(id, 'Go on.');

  await work(lead, 'With no announcement');
  await converge(lead);
  await expect(connection(tab)).toHaveText('Logs only');
  await rm(folder);
  await expect(connection(tab)).toHaveText('Live');
});
