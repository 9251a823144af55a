import fc from 'fast-check';
import { expect, test } from 'vitest';
import { aMember, aRecord, aRunningTask, aTask } from '@/e2e/support/teams';
import { applyDelta, diffTeam } from './delta';
import { deriveTeam } from './derive';

const overTheWire = (value) => JSON.parse(JSON.stringify(value));
const maybe = (...values) => fc.constantFrom(undefined, ...values);
const byId = { selector: ({ id }) => id };
const task = fc
  .tuple(
    fc.nat(5),
    fc.record({
      status: fc.constantFrom('pending', 'in_progress', 'completed'),
      ownerId: maybe('ada', 'bob'),
      writeScopes: fc.subarray(['src', 'src/a']),
    }),
  )
  .map(([number, fields]) => aTask(number, fields));
const member = fc
  .tuple(
    fc.constantFrom('lead', 'ada', 'bob', '__proto__'),
    fc.record({ name: fc.constantFrom(null, 'x'), lastTurn: maybe({ outcome: 'open', time: 1 }) }),
  )
  .map(([id, fields]) => aMember(id, fields));
const record = fc
  .record({
    title: fc.string(),
    cwd: fc.constantFrom(null, '/a'),
    membership: fc.constantFrom('roster', 'tree'),
    link: fc.constantFrom({ state: 'live' }, { state: 'no-bridge', since: 5 }),
    tasks: fc.uniqueArray(task, byId),
    members: fc.uniqueArray(member, byId),
  })
  .map(aRecord);

test('a delta takes any Team to any other', () => {
  fc.assert(
    fc.property(record, record, (before, after) => {
      const delta = diffTeam(before, after);
      const received = overTheWire(deriveTeam(before));
      expect(delta ? applyDelta(received, overTheWire(delta)) : received).toEqual(
        overTheWire(deriveTeam(after)),
      );
    }),
    { seed: 1, numRuns: 500 },
  );
});

test('a delta holds only the fields that changed', () => {
  const before = aRecord({ tasks: [aTask(1), aRunningTask(2, 'ada')] });
  expect(diffTeam(before, structuredClone(before))).toBeUndefined();
  expect(overTheWire(diffTeam(before, aRecord({ tasks: [aTask(1), aTask(2, { revision: 2 })] })))).toEqual({
    type: 'delta',
    tasks: { patches: [{ id: 'task-2', set: { revision: 2, status: 'pending' }, unset: ['ownerId'] }] },
  });
});

test.each([
  ['tree', []],
  ['roster', ['write scopes overlap with task-2']],
])('in a %s, a delta that completes a task leaves it the warnings %j', (membership, warnings) => {
  const board = (status) =>
    aRecord({
      membership,
      tasks: [aTask(1, { status, writeScopes: ['src'] }), aRunningTask(2, 'ada', { writeScopes: ['src'] })],
    });
  const [running, done] = [board('in_progress'), board('completed')];
  const completed = applyDelta(deriveTeam(running), diffTeam(running, done));
  expect(completed.tasks[0].writeScopeWarnings).toEqual(warnings);
  expect(applyDelta(completed, diffTeam(done, running)).tasks[0].writeScopeWarnings).toHaveLength(1);
});
