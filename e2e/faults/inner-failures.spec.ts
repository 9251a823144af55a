import { expect } from '@playwright/test';
import { waitForOutput } from '@/rig/child-process';
import { startProbedDashboard } from '@/rig/dashboard-probe';
import { apiOf } from '../support/api';
import { test } from './support';

test('the log reader’s thread is killed, and the board and the audit go on', async ({
  team: { id: teamId, lead, ada },
  startProbed,
  openTab,
  converge,
}) => {
  const dashboard = await startProbed();
  await openTab(dashboard, teamId);
  for (const action of ['claim', 'complete']) {
    const logged = waitForOutput(dashboard.process, /The log reader stopped/);
    const audit = apiOf(dashboard).audit.get.query({ teamId });
    expect(await dashboard.probe.killWorkers()).toBeGreaterThan(0);
    await ada.tryUpdateTask('task-1', action);
    await converge(lead);
    await Promise.all([logged, audit]);
  }
});

test('an error that no request is waiting for is logged, and the server goes on', async ({
  scratch,
  own,
}) => {
  const dashboard = await own(startProbedDashboard(scratch, ['--port', '0']));
  const logged = waitForOutput(dashboard.process, /Unexpected error: Error: a bug\n +at /);
  await dashboard.probe.rejectUnhandled.asEvent('a bug');
  await logged;
  expect(await apiOf(dashboard).session.get.query()).toMatchObject({ role: 'lead' });
});
