import { rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { startDashboard } from '@/rig/dashboard';
import { Dsh } from '@/rig/dsh';
import { apiOf, teamOf } from '../support/api';
import { card, connection } from '../support/fixtures';
import { bridgesIn, churn, reviewable, seededIntegers, test } from './support';

test('fifty reassignments race on one revision, through two dashboards, and exactly one wins', async ({
  team: { rig, id: teamId, lead, ada, bob },
  own,
  openTab,
  converge,
}) => {
  const dashboards = [rig.dashboard, await own(startDashboard(rig.dsh.home, ['--port', '0']))];
  for (const dashboard of dashboards) await openTab(dashboard, teamId);

  const answers = await Promise.allSettled(
    seededIntegers(50, 0, 5).map((pick, index) =>
      apiOf(dashboards[pick % 2]).task.reassign.mutate({
        teamId,
        taskId: 'task-1',
        expectedRevision: 1,
        ownerId: [ada.id, bob.id, teamId][pick % 3],
        reason: `Racer ${index}`,
      }),
    ),
  );
  const winner = answers.findIndex(({ status }) => status === 'fulfilled');
  expect(answers.map(({ reason }) => reason?.data?.code).toSpliced(winner, 1)).toEqual(
    Array(49).fill('CONFLICT'),
  );
  expect((await lead.listTasks())[0]).toMatchObject({
    revision: 2,
    ownerName: answers[winner].value.ownerName,
  });
  await converge(lead);

  for (const dashboard of dashboards) {
    const journal = await apiOf(dashboard).team.journal.query({ teamId });
    expect(journal).toHaveLength(50);
    expect(journal.filter(({ outcome }) => outcome.status !== 'refused')).toMatchObject([
      { action: { reason: `Racer ${winner}` }, outcome: { status: 'applied', revision: 2 } },
    ]);
  }
});

test('two dsh processes and two dashboards share a home, and one dsh dies and leaves its file behind', async ({
  startRig,
  own,
  openTab,
  converge,
}) => {
  const rig = await startRig('0.2.1');
  const { home } = rig.dsh;
  const first = await rig.startTeam();
  const [firstBridge] = await bridgesIn(home);
  const otherDsh = await Dsh.create(home);
  await own(otherDsh.start().then(() => ({ stop: () => otherDsh.stop('SIGKILL') })));
  const otherLead = await otherDsh.startLead(join(rig.folder, 'other'), 'The other Team', 'Work as a team.');
  await otherLead.service('createTask', { subject: 'Elsewhere', description: 'In the other dsh.' });

  // Both find no tokens, and make them at the same moment.
  await rig.dashboard.stop();
  await rm(join(home, 'team-dashboard', 'tokens.json'));
  const dashboards = await Promise.all([0, 1].map(() => own(startDashboard(home, ['--port', '0']))));
  expect(dashboards[0].tokens).toEqual(dashboards[1].tokens);
  const apis = dashboards.map((dashboard) => apiOf(dashboard));
  const firstTabs = [];
  for (const [index, lead] of [first.lead, otherLead].entries()) {
    for (const dashboard of dashboards) {
      const tab = await openTab(dashboard, lead.id);
      await expect(connection(tab)).toHaveText('Live');
      if (index === 0) firstTabs.push(tab);
    }
    for (const [revision, ownerId] of [lead.id, null].entries()) {
      const request = { teamId: lead.id, taskId: 'task-1', expectedRevision: revision + 1, ownerId };
      await apis[revision].task.reassign.mutate(request);
    }
    await churn(lead);
    await converge(lead);
    for (const api of apis) expect(await api.team.journal.query({ teamId: lead.id })).toHaveLength(2);
  }

  const teamId = first.id;
  await Promise.all([
    apis[0].attention.setThresholds.mutate({ quiet: 77 }),
    apis[1].attention.snooze.mutate({ teamId, key: 'an item', minutes: 60 }),
  ]);
  for (const api of apis) {
    await expect
      .poll(() => teamOf(api, teamId))
      .toMatchObject({ thresholds: { quiet: 77 }, snoozes: [{ key: 'an item' }] });
  }

  const verdict = await reviewable(first.lead);
  for (const tab of firstTabs) await card(tab, verdict.taskId, 'Completed').click();
  const histories = firstTabs.map((tab) => tab.getByRole('region', { name: 'History' }));
  const accepted = await apis[0].audit.review.mutate(verdict);
  await expect(histories[1]).toContainText('Accepted');
  const sentBack = await apis[1].audit.review.mutate({
    ...verdict,
    decision: 'changes-requested',
    note: 'No.',
  });
  await expect(histories[0]).toContainText('Changes requested');
  for (const api of apis)
    expect((await api.audit.get.query({ teamId })).verdicts).toMatchObject([accepted, sentBack]);
  for (const tab of firstTabs) await tab.keyboard.press('Escape');

  await rig.dsh.stop('SIGKILL');
  // At worst, the dead process's id and port have gone to another that is alive.
  const otherBridge = (await bridgesIn(home)).find(({ pid }) => pid !== firstBridge.pid);
  const reused = { ...firstBridge, pid: otherBridge.pid, port: otherBridge.port };
  await writeFile(firstBridge.file.replace('.json', '-reused.json'), JSON.stringify(reused));
  expect(await bridgesIn(home)).toHaveLength(3);
  for (const tab of firstTabs)
    await expect(tab.getByRole('button', { name: 'Load the Lead…' })).toBeVisible();

  await apis[1].team.resume.mutate({ teamId });
  for (const tab of firstTabs) await expect(connection(tab)).toHaveText('Live');
  await apis[0].task.reassign.mutate({
    teamId,
    taskId: 'task-1',
    expectedRevision: 3,
    ownerId: first.ada.id,
  });
  for (const lead of [otherDsh.agent(teamId), otherLead]) {
    await churn(lead);
    await converge(lead);
  }
});
