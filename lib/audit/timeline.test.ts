import { expect, test } from 'vitest';
import { axisOf, reopeningsOf, rowsOf, stoppedWithin } from './timeline';

const HOUR = 3_600_000;

test('a night between two hours of work takes a sliver of the axis, and every place maps back to its time', () => {
  const axis = axisOf({ from: 0, to: 12 * HOUR, idle: [{ from: HOUR, to: 11 * HOUR }] });
  expect([0, 1, 11, 12, 13].map((hours) => axis.placeOf(hours * HOUR).toFixed(2))).toEqual([
    '0.00',
    '0.48',
    '0.52',
    '1.00',
    '1.00',
  ]);
  for (const time of [0, HOUR / 3, 5 * HOUR, 11.5 * HOUR]) expect(axis.timeAt(axis.placeOf(time))).toBe(time);
});

test('tasks that are held at once get rows of their own', () => {
  const held = [
    { taskId: 'a', from: 0, to: 5 },
    { taskId: 'b', from: 2 },
    { taskId: 'c', from: 5, to: 9 },
  ];
  expect(rowsOf(held).map((row) => row.map(({ taskId }) => taskId))).toEqual([['a', 'c'], ['b']]);
});

test('a reopening belongs to the last holding of that task before it', () => {
  const at = (seq, taskId, fields) => ({ taskId, source: { seq }, ...fields });
  const holdings = [
    at(1, 'a', { ownerId: 'ada' }),
    at(2, 'a', { ownerId: 'bob' }),
    at(3, 'b', { ownerId: 'cy' }),
    at(6, 'a', { ownerId: 'dee' }),
  ];
  const revisions = [at(4, 'a', { action: 'complete' }), at(5, 'a', { action: 'reopen' })];
  expect(reopeningsOf(holdings, revisions).map(({ undone }) => undone.ownerId)).toEqual(['bob']);
});

test('a holder is stopped wherever it is in no turn', () => {
  const turns = [
    { from: 0, to: 3 },
    { from: 5, to: 7 },
    { from: 20, to: 30 },
  ];
  expect(stoppedWithin({ from: 1, to: 10 }, turns)).toEqual([
    { from: 3, to: 5 },
    { from: 7, to: 10 },
  ]);
});
