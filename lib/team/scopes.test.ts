import { expect, test } from 'vitest';
import { aRunningTask, aTask } from '@/e2e/support/teams';
import { deriveTasks } from './derive';
import { buildScopeRows } from './scopes';

const on = (...writeScopes) => ({ writeScopes });
const rowsOf = (records, foreign = []) => {
  const tasks = deriveTasks(records);
  return buildScopeRows(tasks, tasks, foreign);
};

test('the tree has a row for each declared path and each fork', () => {
  const rows = rowsOf([aTask(1, on('src/a/b/c.js', 'src/a-b', 'docs/deep/guide.md')), aTask(2, on('src/a'))]);
  expect(rows.map(({ label, depth }) => `${' '.repeat(depth)}${label}`)).toEqual([
    'docs/deep/guide.md',
    'src',
    ' a',
    '  b/c.js',
    ' a-b',
  ]);
});

test('it tells an overlap now from one if started, and from one with another Team', () => {
  const claim = { teamId: 'other', teamTitle: 'Other', taskId: 'task-9', scope: 'src/theirs' };
  const rows = rowsOf(
    [
      aRunningTask(1, 'ada', on('src')),
      aRunningTask(2, 'bob', on('src/now')),
      aTask(3, on('src/soon')),
      aTask(4, { blockedBy: ['task-1'] }),
      aTask(5, { ...on('src/ordered'), blockedBy: ['task-4'] }),
      aTask(6, { ...on('src/done'), status: 'completed' }),
    ],
    [claim, { ...claim, scope: 'docs' }],
  );
  const flagged = rows.filter(
    ({ now, ifStarted, otherTeams }) => now.length + ifStarted.length + otherTeams.length > 0,
  );
  expect(flagged).toMatchObject([
    { path: 'src/now', now: ['task-1', 'task-2'], ifStarted: [] },
    { path: 'src/soon', now: [], ifStarted: ['task-1', 'task-3'] },
    { path: 'src/theirs', otherTeams: [claim] },
  ]);
});
