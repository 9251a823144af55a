import { expect, test } from 'vitest';
import { aMember, aRunningTask, aTeam } from '@/e2e/support/teams';
import { rankCandidates } from './candidates';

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
  expect(rankCandidates(team, team.tasks[0]).map(({ id }) => id)).toEqual([
    'free',
    'running',
    'loaded',
    'stalled',
    'lead',
    'broken',
    'owner',
  ]);
});
