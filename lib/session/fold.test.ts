import { expect, test } from 'vitest';
import { aTask } from '@/e2e/support/teams';
import { emptySession, foldEvents, leadsTeam } from './fold';

const start = (header = {}) =>
  emptySession({ id: 'root', format: 4, createdAt: 0, cwd: null, inheritsUntil: 0, ...header });
const numbered = (bodies) =>
  bodies.map((body, seq) => ({ sessionId: 'root', format: 4, seq, time: seq, ...body }));
const put = (number, fields = {}, teamId = 'root') => ({ kind: 'task', teamId, task: aTask(number, fields) });
const child = (id) => ({ kind: 'catalog', entry: { id, mode: 'continuable' } });

test('it leaves its input as it was, and keeps every revision and tombstone', () => {
  const [created, deleted] = numbered([put(1), put(1, { revision: 2, status: 'deleted' })]);
  const earlier = foldEvents(start(), [created]);
  const copy = structuredClone(earlier);
  const later = foldEvents(earlier, [deleted]);
  expect(earlier).toEqual(copy);
  expect(later.revisions.get('task-1').map(({ task }) => task.status)).toEqual(['pending', 'deleted']);
});

test('another Team’s events do not make a session a Team', () => {
  expect(leadsTeam(foldEvents(start(), numbered([put(1, {}, 'parent')])))).toBe(false);
});

test.each([
  ['a seq', 4],
  ['the last of several markers', 'seed-end'],
])('a fork inherits nothing but its title from before %s', (_cut, inheritsUntil) => {
  const inherited = [
    { kind: 'title', title: 'Parent' },
    { kind: 'seed-end' },
    { kind: 'team-mode', enabled: true },
    child('theirs'),
  ];
  const state = foldEvents(
    start({ inheritsUntil }),
    numbered([...inherited, { kind: 'seed-end' }, child('ours')]),
  );
  expect([state.title, state.teamMode, [...state.catalog.keys()]]).toEqual(['Parent', undefined, ['ours']]);
});

test.each([
  ['revision 3 where 2 is due', put(1, { revision: 3 })],
  ['task-9, which does not exist', put(3, { blockedBy: ['task-9'] })],
  ['lists a blocker twice', put(3, { blockedBy: ['task-1', 'task-1'] })],
  ['dependency cycle', put(1, { revision: 2, blockedBy: ['task-2'] })],
  ['deleted while it blocks task-2', put(1, { revision: 2, status: 'deleted' })],
])('the board freezes where dsh would: %s', (reason, bad) => {
  const state = foldEvents(start(), numbered([put(1), put(2, { blockedBy: ['task-1'] }), bad, put(4)]));
  expect(state.violation).toMatchObject({ seq: 2, reason: expect.stringContaining(reason) });
  expect([...state.tasks.values()]).toEqual([aTask(1), aTask(2, { blockedBy: ['task-1'], since: 1 })]);
});

test('an edit does not restart a task’s clock, and a reopening is remembered', () => {
  const steps = [
    {},
    { status: 'in_progress', ownerId: 'a' },
    { status: 'in_progress', ownerId: 'a', subject: 'Edited' },
    { status: 'completed', ownerId: 'a' },
    {},
  ];
  const { revisions } = foldEvents(
    start(),
    numbered(steps.map((fields, index) => put(1, { ...fields, revision: index + 1 }))),
  );
  expect(revisions.get('task-1').map(({ task }) => task.since)).toEqual([0, 1, 1, 3, 4]);
  expect(revisions.get('task-1').map(({ task }) => task.reopenedAt)).toEqual([
    undefined,
    undefined,
    undefined,
    undefined,
    4,
  ]);
});
