import fc from 'fast-check';
import { expect, test } from 'vitest';
import { anyBoard } from '@/e2e/support/any-board';
import { aRunningTask, aTask } from '@/e2e/support/teams';
import { graphOf } from './graph';
import { cycleRefusal } from './refusals';

const after = (...numbers) => ({ blockedBy: numbers.map((number) => `task-${number}`) });
const numbers = (tasks) => [...tasks].map((task) => Number((task.id ?? task).slice(5))).sort((a, b) => a - b);
const tasks = [
  aTask(1, { status: 'completed' }),
  aRunningTask(2, 'ada', after(1)),
  aTask(3),
  aTask(4, after(2)),
  aTask(5, after(3, 4)),
  aTask(6, after(3)),
  aTask(7, after(5)),
];
const graph = graphOf(tasks);

test('the critical path is the longest chain of unfinished tasks, and there is none without dependencies', () => {
  expect(graph.criticalPath().map(({ id }) => id)).toEqual(['task-2', 'task-4', 'task-5', 'task-7']);
  expect(graphOf([aTask(1), aTask(2)]).criticalPath()).toEqual([]);
});

test('of chains that are equally long, the critical path is the oldest', () => {
  const tied = graphOf([aTask(1), aTask(2), aTask(3, after(1, 2)), aTask(4, after(1, 2))]);
  expect(numbers(tied.criticalPath())).toEqual([1, 3]);
});

test('root blockers can be worked on now, and a task unlocks only what waits for nothing else', () => {
  expect(numbers(graph.rootBlockers('task-7'))).toEqual([2, 3]);
  expect(numbers(graph.unlockedBy('task-3'))).toEqual([6]);
  expect(numbers(graph.heldUpBy('task-3'))).toEqual([5, 6, 7]);
  expect(numbers(graph.heldUpBy(['task-2', 'task-4', 'task-6']))).toEqual([4, 5, 7]);
  expect([numbers(graph.upstream('task-4')), numbers(graph.downstream('task-4'))]).toEqual([
    [1, 2],
    [5, 7],
  ]);
});

test('a very long chain is no trouble', () => {
  const chain = Array.from({ length: 20_000 }, (_, index) => aTask(index + 1, index > 0 ? after(index) : {}));
  expect(graphOf(chain).criticalPath()).toHaveLength(20_000);
});

test('a cycle is explained link by link', () => {
  expect(cycleRefusal(tasks, 'task-2', ['task-6'])).toBeUndefined();
  expect(cycleRefusal(tasks, 'task-2', ['task-6', 'task-5']).message).toBe(
    'That would be a cycle: task-2 would wait for task-5, which waits for task-4, which waits for task-2.',
  );
});

test('on any board, the root blockers are the tasks waited for that wait for nothing', () => {
  fc.assert(
    fc.property(anyBoard, (board) => {
      const { rootBlockers, waitedForBy } = graphOf(board);
      for (const { id } of board) {
        const roots = [...waitedForBy(id)].filter((blocker) => waitedForBy(blocker).size === 0);
        expect(numbers(rootBlockers(id))).toEqual(numbers(roots));
      }
    }),
    { seed: 1, numRuns: 300 },
  );
});
