import { expect, test } from 'vitest';
import { aMember, aRunningTask, aTask, aTeam } from '@/e2e/support/teams';
import { boardRefusal, reassignRefusal } from './refusals';

const tasks = [
  aTask(1),
  aRunningTask(2, 'ada', { blockedBy: ['task-1'] }),
  aTask(3, { status: 'completed' }),
];
const members = [aMember('lead'), aMember('ada'), aMember('helper', { assignable: false })];

test.each([
  [{}, 0, 'ada', undefined],
  [{}, 0, 'helper', 'TEAM_MEMBER_NOT_FOUND'],
  [{}, 1, 'lead', 'TEAM_TASK_BLOCKED'],
  [{}, 1, null, undefined],
  [{}, 2, null, 'TEAM_TASK_INVALID_TRANSITION'],
  [{ enabled: false }, 0, 'ada', 'TEAM_DISABLED'],
  [{ link: { state: 'copy' } }, 0, 'ada', 'READ_ONLY_COPY'],
  [{ link: { state: 'no-team-service' } }, 0, 'ada', 'NO_TEAM_SERVICE'],
])('with %j, giving the task at %i to %s is refused with %s', (fields, index, ownerId, code) => {
  const team = aTeam({ tasks, members, ...fields });
  expect((boardRefusal(team) ?? reassignRefusal(team, team.tasks[index], ownerId))?.code).toBe(code);
});
