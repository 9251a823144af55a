/** Where nodes and edges are, and which of them a part of the graph holds. */
export const NODE_SIZE = { width: 152, height: 74 };
export const ROW_GAP = 12;

/** Each task with its blockers. It holds no state, so no change of state can move a node. */
export type Structure = [id: string, blockedBy: string[]][];

export interface Point {
  x: number;
  y: number;
}

export interface Area {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export interface Route {
  source: string;
  target: string;
  /** The level stretches that take an edge past the nodes in its way. */
  detours: { from: number; to: number; y: number }[];
}

export interface Layout {
  /** Top left corners, in the order in which Tab visits them. */
  positions: Map<string, Point>;
  routes: Route[];
  /** An edge that rises or falls further than this runs along an upright trunk, since many such curves are a smear. */
  steepestCurve: number;
  width: number;
  height: number;
}

export function holdsNode({ left, top, right, bottom }: Area, { x, y }: Point): boolean {
  return x + NODE_SIZE.width >= left && x <= right && y + NODE_SIZE.height >= top && y <= bottom;
}

const CORNER = 8;
const TRUNK_LANES = 5;

/**
 * An edge's SVG path, cut down to `area`, or nothing if it lies outside. Edges that only pass through come out
 * equal, so the thousands in a wide fan are drawn as one.
 */
export function pathWithin(
  area: Area,
  { positions, steepestCurve }: Layout,
  route: Route,
): string | undefined {
  const [source, target] = [positions.get(route.source), positions.get(route.target)];
  if (!source || !target || target.x < area.left || source.x > area.right) return undefined;
  const exit = source.x + NODE_SIZE.width;
  const stops = [
    { from: exit, to: exit, y: source.y + NODE_SIZE.height / 2 },
    ...route.detours,
    { from: target.x, to: target.x, y: target.y + NODE_SIZE.height / 2 },
  ];
  if (stops.every(({ y }) => y < area.top) || stops.every(({ y }) => y > area.bottom)) return undefined;

  const clampX = (x: number): number => Math.min(Math.max(x, area.left), area.right);
  const clampY = (y: number): number => Math.min(Math.max(y, area.top), area.bottom);
  const lane = Math.round(source.y / (NODE_SIZE.height + ROW_GAP)) % TRUNK_LANES;
  return stops
    .map(({ from, to, y }, index) => {
      const last = stops[index - 1];
      const end = { x: clampX(from), y: clampY(y) };
      if (!last) return `M${end.x},${end.y}`;
      const start = { x: clampX(last.to), y: clampY(last.y) };
      const steep = Math.abs(y - last.y) > steepestCurve;
      return `${steep ? trunk(start, end, lane) : curve(start, end)}H${clampX(to)}`;
    })
    .join('');
}

function curve(start: Point, end: Point): string {
  const middle = (start.x + end.x) / 2;
  return `C${middle},${start.y} ${middle},${end.y} ${end.x},${end.y}`;
}

function trunk(start: Point, end: Point, lane: number): string {
  const x = start.x + CORNER + ((end.x - start.x - 2 * CORNER) * (lane + 1)) / (TRUNK_LANES + 1);
  const turn = Math.sign(end.y - start.y) * CORNER;
  return `H${x - CORNER}Q${x},${start.y} ${x},${start.y + turn}V${end.y - turn}Q${x},${end.y} ${x + CORNER},${end.y}`;
}
