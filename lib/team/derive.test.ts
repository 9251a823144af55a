import { expect, test } from 'vitest';
import { aMember, aRunningTask, aTask, aTeam } from '@/e2e/support/teams';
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

test('attention names a failed owner and an overlap between owners, and nothing on a healthy Team', () => {
  const tasks = [
    aRunningTask(1, 'ada', { writeScopes: ['src'] }),
    aRunningTask(2, 'ada', { writeScopes: ['src/a'] }),
  ];
  expect(aTeam({ tasks }).attention).toEqual([]);
  const failed = aMember('bob', {
    status: 'inactive',
    lastTurn: { outcome: 'error', time: 1, error: 'No credit' },
  });
  expect(
    aTeam({
      members: [aMember('ada'), failed],
      tasks: [...tasks, aRunningTask(3, 'bob', { writeScopes: ['src/b'] })],
    }).attention,
  ).toMatchObject([
    { kind: 'owner-failed', taskIds: ['task-3'] },
    { kind: 'overlap', taskIds: ['task-1', 'task-3'] },
  ]);
});
