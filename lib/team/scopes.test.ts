import fc from 'fast-check';
import { expect, test } from 'vitest';
import { anyBoard } from '@/e2e/support/any-board';
import { aRunningTask, aTask } from '@/e2e/support/teams';
import { deriveTasks } from './derive';
import { graphOf } from './graph';
import { scopesOverlap, sharedPath } from './overlap';
import { buildScopeRows, indexSharers } from './scopes';

const on = (...writeScopes) => ({ writeScopes });
const rowsOf = (records, foreign = []) => {
  const tasks = deriveTasks(records);
  const sharersAt = indexSharers(tasks, tasks);
  return buildScopeRows(tasks, tasks, foreign).map((row) => ({ ...row, ...sharersAt(row.path) }));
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

test('numbers in names are in numeric order, and each folder keeps its own contents', () => {
  const paths = ['v9', 'v9/b', 'v09', 'v09/a', 'v10'];
  expect(rowsOf([aTask(1, on(...paths.toReversed()))]).map(({ path }) => path)).toEqual(paths);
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

test('on any board and under any filter, the sharers are those that comparing each pair finds', () => {
  fc.assert(
    fc.property(anyBoard, fc.func(fc.boolean()), (records, isShown) => {
      const all = deriveTasks(records);
      const shown = all.filter(({ id }) => isShown(id));
      const graph = graphOf(all);
      const expected = new Set();
      for (const task of shown) {
        for (const other of all) {
          const statuses = [task.status, other.status];
          const ordered = graph.heldUpBy(task.id).has(other.id) || graph.heldUpBy(other.id).has(task.id);
          if (task === other || ordered || statuses.includes('completed')) continue;
          const kind = statuses.includes('pending') ? 'ifStarted' : 'now';
          for (const ours of task.writeScopes)
            for (const theirs of other.writeScopes.filter((scope) => scopesOverlap(ours, scope)))
              for (const { id } of [task, other]) expected.add(`${sharedPath(ours, theirs)} ${kind} ${id}`);
        }
      }
      const sharersAt = indexSharers(shown, all);
      const found = buildScopeRows(shown, all, []).flatMap(({ path }) =>
        Object.entries(sharersAt(path)).flatMap(([kind, ids]) => ids.map((id) => `${path} ${kind} ${id}`)),
      );
      expect(new Set(found)).toEqual(expected);
    }),
    { seed: 1, numRuns: 500 },
  );
});
