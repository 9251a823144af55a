import { expect, test } from 'vitest';
import { aMember, aRunningTask, aTeam } from '@/e2e/support/teams';
import { previewReassignment, rankCandidates } from './candidates';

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
  tasks: [
    aRunningTask(1, 'owner', { writeScopes: ['src'] }),
    aRunningTask(2, 'loaded', { writeScopes: ['src/a'] }),
    aRunningTask(3, 'stalled'),
  ],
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

test('an overlap is a risk only if it stays between different owners', () => {
  const overlapWith = (ownerId) => previewReassignment(team, team.tasks[0], ownerId).at(-1);
  expect(overlapWith('free')).toEqual({
    text: 'It overlaps task-2, which loaded holds, on src/a.',
    risky: true,
  });
  expect(overlapWith('loaded').risky).toBe(false);
});
