import { expect, test } from 'vitest';
import { aMember, aRunningTask, aTeam } from '@/e2e/support/teams';
import { rankCandidates, suggestOwner } from './candidates';

const idle = { status: 'inactive' };
const team = aTeam({
  members: [
    aMember('lead', idle),
    aMember('owner', idle),
    aMember('broken', { ...idle, lastTurn: { outcome: 'error', time: 0 } }),
    aMember('stalled', idle),
    aMember('loaded'),
    aMember('running'),
    aMember('free', idle),
    aMember('helper', { assignable: false }),
  ],
  tasks: [aRunningTask(1, 'owner'), aRunningTask(2, 'loaded'), aRunningTask(3, 'stalled')],
});

test('the free come first, and the current owner last', () => {
  expect(rankCandidates(team, 'owner').map(({ id }) => id)).toEqual([
    'free',
    'running',
    'loaded',
    'stalled',
    'lead',
    'broken',
    'owner',
  ]);
});

test('nobody is suggested who is failing, looping, waiting or stalled, or who has the work now', () => {
  const members = [
    aMember('lead', { waiting: { kind: 'question', text: 'Why?', since: 0 } }),
    aMember('owner'),
    aMember('failed', { status: 'idle', lastTurn: { outcome: 'error', time: 0 } }),
    aMember('looping', { repeating: { tool: 'bash', count: 9, since: 0 } }),
    aMember('retrying', { retrying: { count: 9, since: 0 } }),
    aMember('stalled', { status: 'idle' }),
    aMember('unstarted', { status: 'failed', assignable: false }),
  ];
  const tasks = [aRunningTask(1, 'owner'), aRunningTask(2, 'stalled')];
  expect(suggestOwner(aTeam({ members, tasks }), 'owner')).toBeUndefined();
  expect(suggestOwner(aTeam({ members: [...members, aMember('busy')], tasks }), 'owner').id).toBe('busy');
});
