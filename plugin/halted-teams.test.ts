import { expect, test, vi } from 'vitest';
import { folderWith } from '@/e2e/support/hub';
import { HaltedTeams } from './halted-teams';

const agent = (id, header = {}) => ({ id, status: 'idle', session: { id, header }, cancel: vi.fn() });

function dsh(home = folderWith()) {
  const [lead, child] = [agent('lead'), agent('child', { origin: 'subagent', parentSession: 'lead' })];
  const listeners = new Map();
  const agents = { list: () => [lead, child], get: (id) => agents.list().find((one) => one.id === id) };
  const ctx = { agents, get: () => ({ home }), on: (event, listener) => listeners.set(event, listener) };
  const tell = ({ session }, source) =>
    listeners.get('session/event')(session, {
      type: 'agent/inbox/spliced',
      data: { inserted: [{ source }] },
    });
  return { home, lead, child, tell, halted: new HaltedTeams(ctx, () => undefined) };
}

test('a stop outlasts a restart, a subagent’s opening prompt and an action that fails, and ends when a person speaks', async () => {
  const before = dsh();
  before.halted.halt(before.lead);
  const { halted, lead, child, tell } = dsh(before.home);
  tell(child, { kind: 'user' });
  tell(lead, { kind: 'subagent-settled' });
  await expect(halted.releaseFor(lead, () => Promise.reject(new Error('No such model')))).rejects.toThrow();
  expect(halted.list()).toEqual(['lead']);
  tell(child, { kind: 'user', rpcId: 'typed' });
  expect(halted.list()).toEqual([]);
});
