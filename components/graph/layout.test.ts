import fc from 'fast-check';
import { expect, test } from 'vitest';
import { anyBoard } from '@/e2e/support/any-board';
import { NODE_SIZE, pathWithin } from './geometry';
import { layOutOnGrid, rankNodes } from './grid-layout';
import { layOut } from './layout';

const { width, height } = NODE_SIZE;
const graphOf = (count, blockerOf) =>
  Array.from({ length: count - 1 }, (_, index) => [`${index + 2}`, [`${blockerOf(index + 2)}`]]);

test('on the grid, every edge runs left to right, and nothing lies over a node', () => {
  fc.assert(
    fc.property(anyBoard, (tasks) => {
      const structure = tasks.flatMap(({ id, blockedBy }) => (blockedBy.length > 0 ? [[id, blockedBy]] : []));
      const { positions, routes } = layOutOnGrid(rankNodes(structure));
      const corners = [...positions.values()];
      expect(routes).toHaveLength(tasks.flatMap(({ blockedBy }) => blockedBy).length);
      const touching = corners.filter((a) =>
        corners.some((b) => a !== b && Math.abs(a.x - b.x) <= width && Math.abs(a.y - b.y) <= height),
      );
      const backwards = routes.filter(
        ({ source, target }) => positions.get(source).x >= positions.get(target).x,
      );
      const covering = routes
        .flatMap(({ detours }) => detours)
        .filter(({ y }) => corners.some((corner) => y >= corner.y && y <= corner.y + height));
      expect([touching, backwards, covering]).toEqual([[], [], []]);
    }),
    { seed: 1, numRuns: 200 },
  );
});

test('a very long chain is one row', () => {
  const layout = layOut(graphOf(10_000, (number) => number - 1));
  expect([layout.positions.size, layout.height]).toEqual([10_000, height]);
});

test('in the middle of a wide fan, the edges that only pass by are one path', () => {
  const layout = layOut(graphOf(2560, () => 1));
  const { y } = layout.positions.get('1000');
  const area = { left: -100, right: 1000, top: y, bottom: y + height };
  const paths = layout.routes.flatMap((route) => pathWithin(area, layout, route) ?? []);
  expect([paths.length, new Set(paths).size]).toEqual([1561, 2]);
});
