import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { folderWith } from '@/e2e/support/hub';
import { writeFiles } from '@/e2e/support/logs';
import { HomeBridges } from './home-bridges';

/** Announces a listener that reports one loaded agent, and hangs up on any command. */
async function announce(home, leadId, fields = {}) {
  const presence = { type: 'presence', service: 'roster', agents: [{ id: leadId, status: 'idle' }] };
  const server = createServer((request, response) => {
    if (request.method === 'POST') response.destroy();
    else response.write(`{"type":"from-a-later-bridge"}\n${JSON.stringify(presence)}\n`);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const announcement = {
    protocol: 1,
    pid: process.pid,
    port: server.address().port,
    secret: 's',
    build: 'b',
    home,
    ...fields,
  };
  writeFiles(home, { [`team-dashboard/bridges/${leadId}.json`]: JSON.stringify(announcement) });
  return announcement;
}

async function bridgesOf(home) {
  const bridges = new HomeBridges(home, { onPresence() {}, onLogChanged() {} });
  onTestFinished(() => bridges.close());
  await bridges.discover();
  return bridges;
}

test('each Team is reached through the process that has its Lead loaded', async () => {
  const home = folderWith();
  const announced = [await announce(home, 'a'), await announce(home, 'b')];
  const bridges = await bridgesOf(home);
  expect(['a', 'b'].map((id) => bridges.reach(id).connection.announcement)).toEqual(announced);
  expect(bridges.reach('c').contact.state).toBe('lead-not-loaded');
});

test.each([
  [{ protocol: 2 }, 'bridge-incompatible'],
  [{ build: undefined }, 'bridge-incompatible'],
  [{ home: '/the/original' }, 'no-bridge'],
  [{ pid: 2 ** 31 - 1 }, 'no-bridge'],
])('an announcement with %j is not used', async (fields, state) => {
  const home = folderWith();
  await announce(home, 'a', fields);
  expect((await bridgesOf(home)).reach('a').contact.state).toBe(state);
});

test('a command whose answer is lost is unconfirmed', async () => {
  const home = folderWith();
  await announce(home, 'a');
  const { connection } = (await bridgesOf(home)).reach('a');
  expect(await connection.send({ id: '1', leadId: 'a', command: { kind: 'enable-team' } })).toEqual({
    status: 'unconfirmed',
  });
});
