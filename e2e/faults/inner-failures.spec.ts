import { expect } from '@playwright/test';
import { waitForOutput } from '@/rig/child-process';
import { startProbedDashboard } from '@/rig/dashboard-probe';
import { apiOf } from '../support/api';
import { test } from './support';

test('the worker threads are killed, and the board and the audit go on', async ({
  team: { id: teamId, lead, ada },
  startProbed,
  openTab,
  converge,
}) => {
  const dashboard = await startProbed();
  await openTab(dashboard, teamId);
  const audit = () => apiOf(dashboard).audit.task.query({ teamId, taskId: 'task-1' });
  await audit();
  for (const [action, status] of [
    ['claim', 'in_progress'],
    ['complete', 'completed'],
  ]) {
    const logged = waitForOutput(
      dashboard.process,
      /^(?=[^]*The log reader stopped)(?=[^]*The audit thread stopped)/,
    );
    const inFlight = audit();
    expect(await dashboard.probe.killWorkers()).toBe(2);
    await ada.tryUpdateTask('task-1', action);
    await converge(lead);
    await Promise.all([logged, inFlight]);
    expect((await audit()).task.status).toBe(status);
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
