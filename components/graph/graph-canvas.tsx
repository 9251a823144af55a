import {
  ControlButton,
  Controls,
  ReactFlow,
  ReactFlowProvider,
  useViewportStore,
  type AriaLabelConfig,
  type Node,
  type NodeProps,
  type ViewportStore,
} from '@xyflow/react';
import '@xyflow/react/dist/style.css';
import { LocateFixed, Maximize } from 'lucide-react';
import { memo, useMemo, useState, type ReactNode } from 'react';
import { useUrlActions } from '@/components/state/url-state';
import { withKeyboardStops } from '@/components/ui/virtual-list';
import { t } from '@/lib/i18n/translate';
import { holdsNode, NODE_SIZE, type Area, type Layout } from './geometry';
import { useGraphState } from './graph-context';
import { GraphEdges } from './graph-edges';
import { GraphOverview } from './graph-overview';
import { TaskNode } from './task-node';
import { useFraming } from './use-framing';
import { MARGIN, READABLE_ZOOM } from './views';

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
              // Even a single row needs room above it, or the controls cover its last task.
              minHeight: `max(11rem, min(${layout.height * READABLE_ZOOM + MARGIN}px, ${SCREEN_SHARE * 100}vh))`,
              aspectRatio: `${layout.width} / ${layout.height + MARGIN}`,
            }
      }
      className={`w-full overflow-hidden rounded-xl bg-sunken ${large ? 'min-h-52' : ''}`}
    >
      <ReactFlowProvider>
        <Flow layout={layout} large={large} />
      </ReactFlowProvider>
    </div>
  );
}

function Flow({ layout, large }: { layout: Layout; large: boolean }): ReactNode {
  const { setParams } = useUrlActions();
  const { startId } = useGraphState();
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
    // Enter in the search field goes to this one, wherever the view is.
    const start = all.findIndex(({ id }) => id === startId);
    return withKeyboardStops(
      [...near, start].filter((index) => index >= 0),
      focused,
      all.length,
    ).map((index) => all[index] as Node);
  }, [all, area, focusedId, startId]);

  const [labels] = useState(controlLabels);
  const minZoom = all.length > HUGE_GRAPH ? 0.5 : 0.1;
  const { isReady, frame, onMoved, reveal } = useFraming(layout, large, minZoom);
  const [frameLabel, FrameIcon] = large
    ? [t('Go to the work in hand'), LocateFixed]
    : [t('Fit View'), Maximize];

  return (
    <ReactFlow
      nodes={nodes}
      nodeTypes={NODE_TYPES}
      ariaLabelConfig={labels}
      style={{ background: 'none', opacity: isReady ? 1 : 0 }}
      minZoom={minZoom}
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
      onFocus={({ target }) => {
        const id = target.closest<HTMLElement>('[data-task]')?.dataset.task;
        setFocusedId(id);
        // The keyboard can reach a node that has been panned out of sight.
        if (id && target.matches(':focus-visible')) reveal(id);
      }}
      // Our own moves come with no event. One turn of the wheel only starts a move, and so does a mere click.
      onMoveStart={(event) => event instanceof WheelEvent && onMoved()}
      onMove={(event) => event && onMoved()}
      onPaneClick={() => setParams({ focus: '' })}
    >
      <GraphEdges layout={layout} area={area} />
      <Controls
        showInteractive={false}
        showFitView={false}
        onZoomIn={onMoved}
        onZoomOut={onMoved}
        orientation="horizontal"
        position="top-right"
      >
        <ControlButton title={frameLabel} aria-label={frameLabel} onClick={() => frame('whole')}>
          <FrameIcon aria-hidden className="fill-none!" />
        </ControlButton>
      </Controls>
      {large && <GraphOverview layout={layout} onMoved={onMoved} />}
    </ReactFlow>
  );
}

function controlLabels(): Partial<AriaLabelConfig> {
  return {
    'controls.ariaLabel': t('Graph controls'),
    'controls.zoomIn.ariaLabel': t('Zoom In'),
    'controls.zoomOut.ariaLabel': t('Zoom Out'),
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

function CanvasNode({ id }: NodeProps): ReactNode {
  return <TaskNode id={id} linked />;
}
