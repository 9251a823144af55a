import { Graph, layout } from '@dagrejs/dagre';
import { sumBy } from 'remeda';
import { NODE_SIZE, ROW_GAP, type Layout, type Point, type Structure } from './geometry';
import { layOutOnGrid, rankNodes } from './grid-layout';

/** dagre avoids crossings, but its time grows steeply with the columns that all the edges span between them. */
const MAX_DAGRE_SPAN = 48;

/** Lays out the tasks that have a dependency, left to right. The rest are left out. */
export function layOut(structure: Structure): Layout {
  const nodes = rankNodes(structure);
  const span = sumBy(nodes, ({ blockers, column }) => sumBy(blockers, (blocker) => column - blocker.column));
  return span > MAX_DAGRE_SPAN || span === 0 ? layOutOnGrid(nodes) : layOutWithDagre(structure);
}

function layOutWithDagre(structure: Structure): Layout {
  const graph = new Graph().setGraph({
    rankdir: 'LR',
    ranker: 'tight-tree',
    nodesep: ROW_GAP,
    edgesep: 8,
    ranksep: 32,
  });
  for (const [id, blockedBy] of structure) {
    for (const blockerId of blockedBy)
      graph
        .setNode(blockerId, { ...NODE_SIZE })
        .setNode(id, { ...NODE_SIZE })
        .setEdge(blockerId, id, {});
  }
  layout(graph);
  const corner = (id: string): Point => {
    const { x, y } = graph.node(id) as Point;
    return { x: x - NODE_SIZE.width / 2, y: y - NODE_SIZE.height / 2 };
  };
  const { width = 0, height = 0 } = graph.graph() as { width?: number; height?: number };
  return {
    positions: new Map(graph.nodes().map((id) => [id, corner(id)])),
    routes: graph.edges().map((edge) => ({
      source: edge.v,
      target: edge.w,
      // Between its ends, dagre gives a point in each gap between two columns, and one in each column passed.
      detours: (graph.edge(edge) as { points: Point[] }).points
        .slice(1, -1)
        .filter((_point, index) => index % 2 === 1)
        .map(({ x, y }) => ({ from: x - NODE_SIZE.width / 2, to: x + NODE_SIZE.width / 2, y })),
    })),
    steepestCurve: Infinity,
    width,
    height,
  };
}
