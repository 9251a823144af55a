import { expect } from '@playwright/test';
import { chunk } from 'remeda';
import { applyDelta } from '@/lib/team/delta';
import { KEPT_DELTAS } from '@/server/teams/team-feed';
import { connection } from '../support/fixtures';
import { openStream, subscribeAndLeave, WAYS_TO_LEAVE } from '../support/raw-stream';
import { FaultyProxy } from './proxy';
import { churn, seededIntegers, test } from './support';

test('a page’s connection is cut, and then goes silent, and each time the page says so and catches up', async ({
  team: { rig, id, lead },
  own,
  openTab,
  converge,
}) => {
  const proxy = await own(FaultyProxy.start(new URL(rig.dashboard.origin).port));
  const tab = await openTab({ ...rig.dashboard, origin: proxy.origin }, id);
  const streams = () => proxy.requests.filter((request) => request.includes('team.watch')).length;

  let broken = 0;
  for (const [index, steps] of seededIntegers(4, 5, 30).entries()) {
    // On a busy machine the page may give up on a stream that is slow to begin, and poll for a minute.
    await expect.poll(streams, { timeout: 90_000 }).toBeGreaterThan(broken);
    await churn(lead, 1);
    await converge(lead);
    // The fault strikes while updates are on their way.
    const changes = churn(lead, 40);
    for (let step = 0; step < steps; step += 1) await lead.listTasks();
    broken = streams();
    if (index < 3) proxy.cut();
    else proxy.stall();
    await changes;
    await expect(connection(tab)).toHaveText('Disconnected', { timeout: 60_000 });
    // Silence is noticed once the stream and then a poll have timed out. The page is stale from its start.
    const since = await tab.getByText('Disconnected since').locator('time').first().getAttribute('datetime');
    if (index === 3) expect(Date.now() - Date.parse(since)).toBeGreaterThan(20_000);
    proxy.restore();
    await converge(lead);
    await expect(connection(tab)).toHaveText('Live');
  }
});

test('a client that stops reading costs bounded memory, holds nobody up, and gets a fresh snapshot', async ({
  team: { id, lead },
  startProbed,
}) => {
  const dashboard = await startProbed();
  const seen = { reading: [], stalled: [] };
  const reading = await openStream(dashboard, id, (update) => seen.reading.push(update.type));
  const stalled = await openStream(dashboard, id, (update) => seen.stalled.push(update));
  stalled.pause();

  let revision = 1;
  async function edit(description) {
    const request = { taskId: 'task-1', expectedRevision: revision, action: 'edit', description };
    ({ revision } = await lead.service('updateTask', request));
  }
  async function editUntil(updates, text) {
    while (seen.reading.length < updates) await edit(`${revision} ${text}`);
  }
  // The system's own buffers take megabytes before the server notices anything.
  const large = '任务'.repeat(8000);
  while ((await dashboard.probe.memory()).unsentBytes === 0) await editUntil(seen.reading.length + 40, large);
  await editUntil(seen.reading.length + 40, large);
  await editUntil(seen.reading.length + KEPT_DELTAS, 'small');
  expect((await dashboard.probe.memory()).unsentBytes).toBeLessThan(4 * Buffer.byteLength(large));
  expect(seen.reading.lastIndexOf('snapshot')).toBe(0);

  stalled.resume();
  const stalledTeam = () =>
    seen.stalled.reduce(
      (team, update) => (update.type === 'snapshot' ? update.team : applyDelta(team, update)),
      {},
    );
  await expect.poll(() => stalledTeam().tasks).toMatchObject(await lead.listTasks());
  expect(seen.stalled.filter(({ type }) => type === 'snapshot')).toHaveLength(2);
  expect(seen.stalled.length).toBeLessThan(seen.reading.length - KEPT_DELTAS);
  for (const stream of [reading, stalled]) stream.destroy();
});

test('after a thousand subscribers have come and gone, every count is back at its baseline', async ({
  team: { id, lead },
  startProbed,
  openTab,
  converge,
}) => {
  const dashboard = await startProbed();
  const counts = () => dashboard.probe.counts(id);
  await subscribeAndLeave(dashboard, id, 'closing');
  await expect.poll(counts).toMatchObject({ subscribers: 0, streams: 0, timers: 0 });
  const baseline = await counts();
  expect(baseline.watchers).toBeGreaterThan(0);

  const held = await openStream(dashboard, id);
  const whileHeld = await counts();
  expect(whileHeld).toMatchObject({ subscribers: 1, streams: 1 });
  expect(whileHeld.listeners).toBeGreaterThan(baseline.listeners);
  held.destroy();

  for (const [index, ways] of chunk(seededIntegers(1000, 0, WAYS_TO_LEAVE.length - 1), 10).entries()) {
    // The last half leave a Team that is quiet, where no update would wake a forgotten subscriber.
    const changes = index < 50 && churn(lead, 1);
    await Promise.all([changes, ...ways.map((way) => subscribeAndLeave(dashboard, id, WAYS_TO_LEAVE[way]))]);
  }
  await expect.poll(counts).toEqual(baseline);
  await openTab(dashboard, id);
  await churn(lead);
  await converge(lead);
});
