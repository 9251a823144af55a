import { expect, test } from 'vitest';
import { fittedView, READABLE_ZOOM, showsNode } from './views';

const pane = { width: 600, height: 200 };
const row = (count) => Array.from({ length: count }, (_, place) => ({ x: place * 184, y: 0 }));

test.each([
  ['a graph that can be read whole is shown whole', 4, 0, READABLE_ZOOM, [0, 1, 2, 3]],
  ['a wider one wastes no room before its first task', 9, 0, READABLE_ZOOM, [0, 1, 2, 3]],
  ['or after its last', 9, 8, READABLE_ZOOM, [5, 6, 7, 8]],
  ['Fit View gives up the readable size', 6, 0, 0.1, [0, 1, 2, 3, 4, 5]],
])('%s', (_name, count, start, minZoom, shown) => {
  const nodes = row(count);
  const view = fittedView({ width: count * 184 - 32, height: 74 }, pane, nodes[start], minZoom);
  expect([...nodes.keys()].filter((place) => showsNode(view, pane, nodes[place]))).toEqual(shown);
});
