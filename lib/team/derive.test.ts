import fc from 'fast-check';
import { expect, test } from 'vitest';
import { aRecord, aRunningTask, aTask, aTeam } from '@/e2e/support/teams';
import { teamAt } from '@/lib/audit/replay';
import { applyDelta, diffTeam } from './delta';
import { deriveTasks, deriveTeam } from './derive';
import { scopesOverlap, sharedPath } from './overlap';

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

const status = fc.constantFrom('pending', 'in_progress', 'in_progress', 'completed');
const writeScopes = fc.array(
  fc.constantFrom('src', 'src/a', 'src/a/b', 'src/c', 'src/ab', 'docs', 'docs/a'),
  { maxLength: 3 },
);
const blockedBy = fc.subarray(['task-1', 'task-2']);
const board = fc
  .array(fc.record({ status, writeScopes, blockedBy }), { minLength: 2, maxLength: 9 })
  .map((tasks) => tasks.map((fields, index) => aTask(index + 1, fields)));
/** Each changes little, so that most of the board keeps what was derived before. */
const change = fc.record({
  kind: fc.constantFrom('edit', 'edit', 'edit', 'add', 'delete', 'move', 'membership'),
  place: fc.nat(8),
  fields: fc.record({ status, writeScopes, blockedBy, subject: fc.string() }, { requiredKeys: [] }),
});

function changed(record, { kind, place, fields }, step) {
  const { tasks, membership } = record;
  if (kind === 'membership') return { ...record, membership: membership === 'tree' ? 'roster' : 'tree' };
  const others = tasks.filter((_task, index) => index !== place);
  const boards = {
    edit: tasks.map((task, index) => (index === place ? { ...task, ...fields } : task)),
    add: [...tasks, aTask(100 + step, fields)],
    delete: others,
    move: [...tasks.slice(place, place + 1), ...others],
  };
  return { ...record, tasks: boards[kind] };
}

test('after any run of deltas, a Team equals one that is derived from scratch', () => {
  fc.assert(
    fc.property(board, fc.array(change, { minLength: 1 }), (tasks, changes) => {
      let record = aRecord({ tasks });
      let team = deriveTeam(record);
      changes.forEach((each, step) => {
        const next = changed(record, each, step);
        team = applyDelta(team, diffTeam(record, next) ?? { type: 'delta' });
        record = next;
        expect(team).toEqual(deriveTeam(record));
      });
    }),
    { seed: 1, numRuns: 400 },
  );
});

test('the overlaps are those that comparing every pair of scopes finds', () => {
  fc.assert(
    fc.property(board, (tasks) => {
      for (const task of deriveTasks(tasks)) {
        const expected = tasks.flatMap(({ id, status, writeScopes }) => {
          const paths = task.writeScopes.flatMap((ours) =>
            writeScopes
              .filter((theirs) => scopesOverlap(ours, theirs))
              .map((theirs) => sharedPath(ours, theirs)),
          );
          return id !== task.id && status === 'in_progress' && paths.length > 0
            ? { taskId: id, paths: [...new Set(paths)].sort() }
            : [];
        });
        expect(task.overlaps.map(({ taskId, paths }) => ({ taskId, paths: paths.toSorted() }))).toEqual(
          expected,
        );
        expect(task.writeScopeWarnings).toEqual(
          expected.map(({ taskId }) => `write scopes overlap with ${taskId}`),
        );
      }
    }),
    { seed: 1, numRuns: 500 },
  );
});

test('tasks with equal scopes share their overlaps, and those with equal rivals their warnings', () => {
  const [, first, twin, neighbour] = deriveTasks([
    aRunningTask(1, 'ada', { writeScopes: ['src'] }),
    ...['src/a', 'src/a', 'src/b'].map((scope, index) => aTask(index + 2, { writeScopes: [scope] })),
  ]);
  expect(twin.overlaps).toBe(first.overlaps);
  expect(neighbour.writeScopeWarnings).toBe(first.writeScopeWarnings);
});

test('a delta that starts a task keeps the overlaps with the others', () => {
  const recordWith = (status) =>
    aRecord({
      tasks: [
        aTask(1, { status, writeScopes: ['src'] }),
        aRunningTask(2, 'ada', { writeScopes: ['src'] }),
        aTask(3, { writeScopes: ['src/a'] }),
      ],
    });
  const [before, after] = [recordWith('pending'), recordWith('in_progress')];
  const team = deriveTeam(before);
  const { overlaps } = applyDelta(team, diffTeam(before, after)).tasks[2];
  expect(overlaps.map(({ taskId }) => taskId)).toEqual(['task-1', 'task-2']);
  expect(overlaps[1]).toBe(team.tasks[2].overlaps[0]);
});
