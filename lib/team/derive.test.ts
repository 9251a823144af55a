import { expect, test } from 'vitest';
import { aRunningTask, aTask, aTeam } from '@/e2e/support/teams';
import { teamAt } from '@/lib/audit/replay';
import { deriveTasks } from './derive';

test('a task is ready only while it is pending and every blocker is completed', () => {
  const tasks = deriveTasks([
    aTask(1, { status: 'completed' }),
    aRunningTask(2, 'ada'),
    aTask(3, { blockedBy: ['task-1'] }),
    aTask(4, { blockedBy: ['task-1', 'task-2'] }),
  ]);
  expect(tasks.map(({ ready }) => ready)).toEqual([false, false, true, false]);
});

test.each([
  ['src/a', 'src/a', ['src/a']],
  ['src/a', 'src/a/b', ['src/a/b']],
  ['src/a/b/c', 'src', ['src/a/b/c']],
  ['src/a', 'src/ab', undefined],
  ['src/a', 'SRC/a', undefined],
  ['src/*', 'src/a', undefined],
])('%s and %s share %j', (ours, theirs, paths) => {
  const [task] = deriveTasks([
    aTask(1, { writeScopes: [ours] }),
    aRunningTask(2, 'ada', { writeScopes: [theirs] }),
  ]);
  expect(task.overlaps[0]?.paths).toEqual(paths);
});

test('a task is warned once about each other running task, in creation order', () => {
  const tasks = deriveTasks([
    aRunningTask(1, 'ada', { writeScopes: ['docs'] }),
    aRunningTask(2, 'ada', { writeScopes: ['src/a', 'src/b'] }),
    aTask(3, { status: 'completed', writeScopes: ['src', 'docs'] }),
  ]);
  expect(tasks.map(({ writeScopeWarnings }) => writeScopeWarnings)).toEqual([
    [],
    [],
    ['write scopes overlap with task-1', 'write scopes overlap with task-2'],
  ]);
});

test('deriving again keeps the very tasks that come out the same', () => {
  const [first, ...rest] = deriveTasks([
    aRunningTask(1, 'ada', { writeScopes: ['src'] }),
    aTask(2, { blockedBy: ['task-1'] }),
    aTask(3, { writeScopes: ['src/a'] }),
    aRunningTask(4, 'bob', { writeScopes: ['docs'] }),
    aTask(5, { writeScopes: ['docs'] }),
  ]);
  const [, ...again] = deriveTasks([{ ...first, status: 'completed' }, ...rest]);
  expect(again.map((task, index) => task === rest[index])).toEqual([false, false, true, true]);
  expect(again).toMatchObject([{ ready: true }, { writeScopeWarnings: [] }, {}, {}]);
});

test.each([
  ['tree', []],
  ['roster', ['write scopes overlap with task-2']],
])('a replayed %s gives a completed task the warnings %j', (membership, warnings) => {
  const writeScopes = ['src'];
  const tasks = [aTask(1, { status: 'completed', writeScopes }), aRunningTask(2, 'ada', { writeScopes })];
  const past = teamAt(
    aTeam({ membership }),
    tasks.map((task) => ({ taskId: task.id, time: 1, task })),
    1,
  );
  expect(past.tasks[0].writeScopeWarnings).toEqual(warnings);
});
