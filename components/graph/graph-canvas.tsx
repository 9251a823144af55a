import {
  ControlButton,
  Controls,
  ReactFlow,
  ReactFlowProvider,
  useReactFlow,
  useViewportStore,
  type AriaLabelConfig,
  type Node,
  type NodeProps,
  type ViewportStore,
  type Viewport,
} from '@xyflow/react';
import '@xyflow/react/dist/style.css';
import { LocateFixed } from 'lucide-react';
import { memo, useEffect, useEffectEvent, useMemo, useState, type ReactNode } from 'react';
import { useFilters } from '@/components/state/use-filters';
import { useUrlActions } from '@/components/state/url-state';
import { withKeyboardStops } from '@/components/ui/virtual-list';
import { t } from '@/lib/i18n/translate';
import { holdsNode, NODE_SIZE, type Area, type Layout } from './geometry';
import { useGraphState } from './graph-context';
import { GraphEdges } from './graph-edges';
import { GraphOverview } from './graph-overview';
import { TaskNode } from './task-node';

/** Below this the text cannot be read, so a large graph starts at the work in hand and is panned. */
const READABLE_ZOOM = 0.75;
const MARGIN = 40;
const SCREEN_SHARE = 0.7;
const LARGE_GRAPH = 30;
/** Up to this many nodes are all in the page, wherever the view is. */
const WHOLE_GRAPH = 100;
/** A graph of more nodes cannot be zoomed out so far that they are all in the page at once. */
const HUGE_GRAPH = 256;

const NODE_TYPES = { task: memo(CanvasNode) };

export function GraphCanvas({ layout }: { layout: Layout }): ReactNode {
  const height = `min(${layout.height + 2 * MARGIN}px, ${SCREEN_SHARE * 100}vh)`;
  const large = layout.positions.size > LARGE_GRAPH;
  return (
    <div
      data-graph
      style={
        large
          ? { height }
          : {
              maxHeight: height,
              minHeight: `min(${layout.height * READABLE_ZOOM + MARGIN}px, ${SCREEN_SHARE * 100}vh)`,
              aspectRatio: `${layout.width} / ${layout.height + MARGIN}`,
            }
      }
      className={`w-full overflow-hidden rounded-xl bg-sunken ${large ? 'min-h-52' : 'min-h-44'}`}
    >
      <ReactFlowProvider>
        <Flow layout={layout} large={large} />
      </ReactFlowProvider>
    </div>
  );
}

function Flow({ layout, large }: { layout: Layout; large: boolean }): ReactNode {
  const { setParams } = useUrlActions();
  const { critical, focus, shownIds } = useGraphState();
  const { setViewport } = useReactFlow();
  // As text, an area that has not moved is equal to the last.
  const nearScreen = useViewportStore((store) => JSON.stringify(areaNearScreen(store)));
  const [focusedId, setFocusedId] = useState<string>();
  const all = useMemo(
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
  const area = useMemo(
    () => (all.length > WHOLE_GRAPH ? (JSON.parse(nearScreen) as Area) : EVERYWHERE),
    [all, nearScreen],
  );
  const nodes = useMemo(() => {
    const near = [...all.keys()].filter((index) => holdsNode(area, (all[index] as Node).position));
    const focused = all.findIndex(({ id }) => id === focusedId);
    return withKeyboardStops(near, focused, all.length).map((index) => all[index] as Node);
  }, [all, area, focusedId]);

  function viewOfWork(): Viewport {
    const ids = [focus?.id ?? '', ...critical.keys(), ...layout.positions.keys()];
    const startId = ids.find((id) => layout.positions.has(id) && shownIds.has(id));
    const { x, y } = layout.positions.get(startId ?? '') ?? { x: 0, y: 0 };
    // What comes before it stays in view, and no room goes to waste below the last row.
    const top = Math.min(y - NODE_SIZE.height, layout.height + 2 * MARGIN - innerHeight * SCREEN_SHARE);
    return { x: 16 - Math.max(x - NODE_SIZE.width, 0), y: 56 - Math.max(top, 0), zoom: 1 };
  }
  const [labels] = useState(controlLabels);
  const [startView] = useState(viewOfWork);
  // Where a small graph is too wide for the screen, its middle is not what matters.
  const fitted =
    layout.width * READABLE_ZOOM > innerWidth && critical.size > 0
      ? [...critical.keys()].slice(0, 2).map((id) => ({ id }))
      : undefined;
  const goToWork = (): void => void setViewport(viewOfWork());
  // In a large graph, what a search finds is seldom on screen.
  const filters = JSON.stringify(useFilters());
  const onFilter = useEffectEvent(() => large && goToWork());
  useEffect(() => void onFilter(), [filters]);

  return (
    <ReactFlow
      nodes={nodes}
      nodeTypes={NODE_TYPES}
      ariaLabelConfig={labels}
      style={{ background: 'none' }}
      defaultViewport={startView}
      fitView={!large}
      fitViewOptions={{ nodes: fitted, minZoom: READABLE_ZOOM, maxZoom: 1, padding: '8px' }}
      minZoom={all.length > HUGE_GRAPH ? 0.5 : 0.1}
      maxZoom={1.5}
      // A small graph leaves the wheel to the page.
      panOnScroll={large}
      zoomOnScroll={false}
      preventScrolling={large}
      zoomOnDoubleClick={false}
      nodesDraggable={false}
      nodesConnectable={false}
      nodesFocusable={false}
      elementsSelectable={false}
      onFocus={({ target }) => setFocusedId(target.closest<HTMLElement>('[data-task]')?.dataset.task)}
      onPaneClick={() => setParams({ focus: '' })}
    >
      <GraphEdges layout={layout} area={area} />
      <Controls showInteractive={false} showFitView={!large} orientation="horizontal" position="top-right">
        {large && (
          <ControlButton
            title={t('Go to the work in hand')}
            aria-label={t('Go to the work in hand')}
            onClick={goToWork}
          >
            <LocateFixed aria-hidden className="fill-none!" />
          </ControlButton>
        )}
      </Controls>
      {large && <GraphOverview layout={layout} />}
    </ReactFlow>
  );
}

function controlLabels(): Partial<AriaLabelConfig> {
  return {
    'controls.ariaLabel': t('Graph controls'),
    'controls.zoomIn.ariaLabel': t('Zoom In'),
    'controls.zoomOut.ariaLabel': t('Zoom Out'),
    'controls.fitView.ariaLabel': t('Fit View'),
    // These tell how to move and delete nodes and edges, which cannot be done here.
    'node.a11yDescription.default': '',
    'node.a11yDescription.keyboardDisabled': '',
    'edge.a11yDescription.default': '',
  };
}

const EVERYWHERE: Area = { left: -Infinity, top: -Infinity, right: Infinity, bottom: Infinity };
const AREA_STEP = 100;
const AREA_MARGIN = 200;

/** It moves in steps, so that most frames of a pan render nothing. */
function areaNearScreen({ transform: [x, y, zoom], width, height }: ViewportStore): Area {
  const before = (edge: number): number => Math.floor(edge / zoom / AREA_STEP) * AREA_STEP - AREA_MARGIN;
  const after = (edge: number): number => Math.ceil(edge / zoom / AREA_STEP) * AREA_STEP + AREA_MARGIN;
  return { left: before(-x), top: before(-y), right: after(width - x), bottom: after(height - y) };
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
      <TaskNode id={id} linked />
    </div>
  );
}
