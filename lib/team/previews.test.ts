import { expect, test } from 'vitest';
import { aRunningTask, aTask, aTeam } from '@/e2e/support/teams';
import { previewReassignment, previewScopes } from './previews';

const team = aTeam({
  tasks: [
    aRunningTask(1, 'ada', { writeScopes: ['src'] }),
    aRunningTask(2, 'bob', { writeScopes: ['src/a'] }),
    aTask(3, { writeScopes: ['docs'] }),
  ],
});

test('an overlap is a risk only if it stays between different owners', () => {
  const overlapWith = (ownerId) => previewReassignment(team, team.tasks[0], ownerId).at(-1);
  expect(overlapWith('lead')).toEqual({
    text: 'It overlaps task-2, which bob holds, on src/a.',
    risky: true,
  });
  expect(overlapWith('bob').risky).toBe(false);
});

test.each([
  [['src/*.ts'], /no wildcards, so “src\/\*\.ts”/],
  [['lib, test'], /“lib, test” counts as one path/],
  [['./src\\b/'], /^It overlaps task-1, which ada holds, on src\/b\.$/],
])('the scopes %j are warned of', (scopes, warning) => {
  expect(previewScopes(team, scopes)[0]).toEqual({ text: expect.stringMatching(warning), risky: true });
});

test('nothing is said of a route’s brackets, of work that has not started, or of the task itself', () => {
  expect(previewScopes(team, ['app/[id]/page.tsx', 'docs'])).toEqual([]);
  expect(previewScopes(team, ['src/b'], team.tasks[0])).toEqual([]);
});

test('a crowd of overlaps is counted, not listed', () => {
  const crowded = aTeam({
    tasks: [1, 2, 3, 4, 5].map((number) => aRunningTask(number, 'ada', { writeScopes: ['src'] })),
  });
  expect(previewScopes(crowded, ['src']).slice(3)).toEqual([{ text: 'and 2 more', risky: true }]);
});
