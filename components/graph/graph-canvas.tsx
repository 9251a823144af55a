import {
  BaseEdge,
  Controls,
  Handle,
  MiniMap,
  Position,
  ReactFlow,
  useReactFlow,
  type Edge,
  type EdgeProps,
  type Node,
  type NodeProps,
} from '@xyflow/react';
import '@xyflow/react/dist/style.css';
import { useMemo, useState, type ReactNode } from 'react';
import { setParams } from '@/components/team/url-state';
import { relationOf, useGraphState } from './graph-context';
import { edgeId, NODE_SIZE, type Layout, type Structure } from './layout';
import { TaskNode } from './task-node';

type RoutedEdge = Edge<{ bends: { x: number; y: number }[] }>;

/** Below this the text cannot be read, so a large graph starts at the work in hand and is panned. */
const READABLE_ZOOM = 0.75;
const MARGIN = 40;
const LARGE_GRAPH = 30;

const NODE_TYPES = { task: CanvasNode };
const EDGE_TYPES = { dependency: DependencyEdge };

export function GraphCanvas({ structure, layout }: { structure: Structure; layout: Layout }): ReactNode {
  const { critical, focus } = useGraphState();
  const nodes = useMemo(
    () =>
      [...layout.positions].map(([id, position]): Node => ({
        id,
        type: 'task',
        position,
        data: {},
        ...NODE_SIZE,
      })),
    [layout],
  );
  const edges = useMemo(
    () =>
      structure.flatMap(([target, blockedBy]) =>
        blockedBy.map((source): RoutedEdge => {
          const id = edgeId(source, target);
          return {
            id,
            source,
            target,
            type: 'dependency',
            data: { bends: layout.routes.get(id)?.slice(1, -1) ?? [] },
          };
        }),
      ),
    [structure, layout],
  );
  const height = `min(${layout.height + 2 * MARGIN}px, 70vh)`;
  const large = nodes.length > LARGE_GRAPH;
  const [startId] = useState(focus?.id ?? critical[0]);
  const start =
    large && startId !== undefined && layout.positions.has(startId) ? [{ id: startId }] : undefined;

  return (
    <div
      style={
        large
          ? { height }
          : {
              maxHeight: height,
              minHeight: `min(${layout.height * READABLE_ZOOM + MARGIN}px, 70vh)`,
              aspectRatio: `${layout.width} / ${layout.height + MARGIN}`,
            }
      }
      className="min-h-44 w-full overflow-hidden rounded-xl bg-sunken"
    >
      <ReactFlow
        nodes={nodes}
        edges={edges}
        nodeTypes={NODE_TYPES}
        edgeTypes={EDGE_TYPES}

        style={{ background: 'none' }}
        fitView
        fitViewOptions={{ nodes: start, minZoom: READABLE_ZOOM, maxZoom: 1, padding: '8px' }}
        minZoom={0.1}
        maxZoom={1.5}
        // A small graph leaves the wheel to the page.
        panOnScroll={large}
        zoomOnScroll={false}
        preventScrolling={large}
        zoomOnDoubleClick={false}
        nodesDraggable={false}
        nodesConnectable={false}
        nodesFocusable={false}
        edgesFocusable={false}
        elementsSelectable={false}
        onPaneClick={() => setParams({ focus: '' }, 'replaceState')}
      >
        <Controls showInteractive={false} orientation="horizontal" position="top-right" />
        {large && <MiniMap pannable style={{ width: 120, height: 90 }} />}
      </ReactFlow>
    </div>
  );
}

function CanvasNode({ id, positionAbsoluteX: x, positionAbsoluteY: y }: NodeProps): ReactNode {
  const { setCenter, getZoom } = useReactFlow();
  return (
    <div
      onFocus={({ target }) => {
        // The keyboard can reach a node that has been panned out of sight.
        if (target.matches(':focus-visible'))
          void setCenter(x + NODE_SIZE.width / 2, y + NODE_SIZE.height / 2, { zoom: getZoom() });
      }}
    >
      <Handle type="target" position={Position.Left} className="invisible" />
      <TaskNode id={id} linked />
      <Handle type="source" position={Position.Right} className="invisible" />
    </div>
  );
}

function DependencyEdge({
  source,
  target,
  sourceX,
  sourceY,
  targetX,
  targetY,
  data,
}: EdgeProps<RoutedEdge>): ReactNode {
  const state = useGraphState();
  const { critical, graph, focus } = state;
  const ends = [relationOf(state, source), relationOf(state, target)];
  const lit =
    focus !== undefined &&
    !ends.includes('unrelated') &&
    !(ends[0] === 'upstream' && ends[1] === 'downstream');
  const isCritical = critical.includes(source) && critical[critical.indexOf(source) + 1] === target;
  const met = graph.get(source)?.status === 'completed';

  // dagre gives a bend in each gap between two columns, and one in each column that the edge passes.
  const passed = (data?.bends ?? []).filter((_bend, index) => index % 2 === 1);
  const stops = [
    ...passed.map(({ x, y }) => ({ from: x - NODE_SIZE.width / 2, to: x + NODE_SIZE.width / 2, y })),
    { from: targetX, to: targetX, y: targetY },
  ];
  const path = stops.map(({ from, to, y }, index) => {
    const last = stops[index - 1] ?? { to: sourceX, y: sourceY };
    const middle = (last.to + from) / 2;
    return `C${middle},${last.y} ${middle},${y} ${from},${y} H${to}`;
  });
  const style = {
    stroke: lit ? 'var(--accent)' : isCritical ? 'var(--warn)' : 'var(--muted)',
    strokeWidth: lit || isCritical ? 2 : 1,
    strokeDasharray: met ? '3 3' : undefined,
    opacity: focus && !lit ? 0.15 : met && !lit ? 0.5 : 1,
  };
  return <BaseEdge path={`M${sourceX},${sourceY} ${path.join(' ')}`} style={style} interactionWidth={0} />;
}
