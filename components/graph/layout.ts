import { Graph, layout } from '@dagrejs/dagre';

export const NODE_SIZE = { width: 152, height: 74 };

/** Each task with its blockers. It holds no state, so no change of state can move a node. */
export type Structure = [id: string, blockedBy: string[]][];

export interface Layout {
  positions: Map<string, { x: number; y: number }>;
  /** The bends that take each edge around the nodes in its way. */
  routes: Map<string, { x: number; y: number }[]>;
  width: number;
  height: number;
}

export function edgeId(blockerId: string, taskId: string): string {
  return `${blockerId}>${taskId}`;
}

/** Lays out the tasks that have a dependency, left to right. The rest are left out. */
export function layOut(structure: Structure): Layout {
  // dagre's default ranker takes seconds on a large board.
  const graph = new Graph().setGraph({
    rankdir: 'LR',
    ranker: 'tight-tree',
    nodesep: 12,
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
  if (graph.nodeCount() > 0) layout(graph);
  const corner = (id: string): { x: number; y: number } => {
    const { x, y } = graph.node(id) as { x: number; y: number };
    return { x: x - NODE_SIZE.width / 2, y: y - NODE_SIZE.height / 2 };
  };
  const { width = 0, height = 0 } = graph.graph() as { width?: number; height?: number };
  return {
    positions: new Map(graph.nodes().map((id) => [id, corner(id)])),
    routes: new Map(
      graph
        .edges()
        .map((edge) => [
          edgeId(edge.v, edge.w),
          (graph.edge(edge) as { points: { x: number; y: number }[] }).points,
        ]),
    ),
    width,
    height,
  };
}
