/** A layout in one pass, for graphs that dagre would take seconds over. Nothing here recurses. */
import { groupBy, sortBy } from 'remeda';
import { NODE_SIZE, ROW_GAP, type Layout, type Point, type Route, type Structure } from './geometry';

const COLUMN_GAP = 48;
const COLUMN = NODE_SIZE.width + COLUMN_GAP;
const ROW = NODE_SIZE.height + ROW_GAP;

export interface RankedNode {
  id: string;
  blockers: RankedNode[];
  dependents: RankedNode[];
  /** One more than its furthest blocker's. */
  column: number;
}

export function rankNodes(structure: Structure): RankedNode[] {
  const nodes = new Map<string, RankedNode>();
  const nodeOf = (id: string): RankedNode => {
    const node = nodes.get(id) ?? { id, blockers: [], dependents: [], column: 0 };
    nodes.set(id, node);
    return node;
  };
  for (const [id, blockedBy] of structure) {
    const blockers = blockedBy.map(nodeOf);
    const node = nodeOf(id);
    node.blockers = blockers;
    for (const blocker of blockers) blocker.dependents.push(node);
  }
  const unplaced = new Map<RankedNode, number>();
  const queue = [...nodes.values()].filter(({ blockers }) => blockers.length === 0);
  for (const node of queue) {
    for (const next of node.dependents) {
      next.column = node.column + 1;
      const left = (unplaced.get(next) ?? next.blockers.length) - 1;
      unplaced.set(next, left);
      if (left === 0) queue.push(next);
    }
  }
  return queue;
}

/** Each connected group has rows of its own, and a node is level with its top blocker where there is room. */
export function layOutOnGrid(nodes: RankedNode[]): Layout {
  const positions = new Map<string, Point>();
  let [width, height] = [0, 0];
  for (const group of connectedGroups(nodes)) {
    const top = height;
    const levelOf = ({ blockers }: RankedNode): number =>
      blockers.length === 0
        ? top
        : blockers.reduce((y, { id }) => Math.min(y, positions.get(id)?.y ?? top), Infinity);
    for (const column of Object.values(groupBy(group, (node) => node.column))) {
      let free = top;
      const wishes = column.map((node) => ({ node, level: levelOf(node) }));
      for (const { node, level } of sortBy(wishes, (wish) => wish.level)) {
        const position = { x: node.column * COLUMN, y: Math.max(level, free) };
        positions.set(node.id, position);
        free = position.y + ROW;
        width = Math.max(width, position.x + NODE_SIZE.width);
      }
      height = Math.max(height, free);
    }
  }

  const routes = nodes.flatMap(({ id, blockers, column }) =>
    blockers.map((blocker): Route => {
      // The gap above a row is free in every column.
      const y = (positions.get(id)?.y ?? 0) - ROW_GAP / 2;
      const detour = { from: (blocker.column + 1) * COLUMN, to: column * COLUMN - COLUMN_GAP, y };
      return { source: blocker.id, target: id, detours: detour.from < detour.to ? [detour] : [] };
    }),
  );
  return { positions, routes, steepestCurve: ROW, width, height: height - ROW_GAP };
}

function connectedGroups(nodes: RankedNode[]): RankedNode[][] {
  const firstOf = new Map<RankedNode, RankedNode>();
  const groups = new Map<RankedNode, RankedNode[]>();
  for (const node of nodes) {
    if (!firstOf.has(node)) {
      const reached = new Set([node]);
      for (const member of reached) {
        firstOf.set(member, node);
        for (const other of [...member.blockers, ...member.dependents]) reached.add(other);
      }
      groups.set(node, []);
    }
    groups.get(firstOf.get(node) ?? node)?.push(node);
  }
  return [...groups.values()];
}
