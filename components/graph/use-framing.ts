/** Keeps the graph framed as it grows and as its pane changes size, until the user takes over. */
import { useReactFlow, useViewportStore } from '@xyflow/react';
import { useEffectEvent, useLayoutEffect, useRef } from 'react';
import { useFilters } from '@/components/state/use-filters';
import { NODE_SIZE, type Layout } from './geometry';
import { useGraphState } from './graph-context';
import { fittedView, READABLE_ZOOM, showsNode, viewOfWork } from './views';

/** `whole` is what Fit View asks for: every task, however small. */
type Mode = 'readable' | 'whole' | 'moved';

interface Framing {
  /** False until the pane has been measured. */
  isReady: boolean;
  frame: (mode: Exclude<Mode, 'moved'>) => void;
  onMoved: () => void;
  /** Brings a node into view. */
  reveal: (id: string) => void;
}

export function useFraming(layout: Layout, large: boolean, minZoom: number): Framing {
  const { startId = '' } = useGraphState();
  const { setViewport, setCenter, getViewport, viewportInitialized } = useReactFlow();
  const width = useViewportStore((store) => store.width);
  const height = useViewportStore((store) => store.height);
  const pane = { width, height };
  const isReady = viewportInitialized && width > 0;
  const mode = useRef<Mode>('readable');

  const frame: Framing['frame'] = (wanted) => {
    mode.current = wanted;
    if (!isReady) return;
    const start = layout.positions.get(startId) ?? { x: 0, y: 0 };
    const floor = wanted === 'whole' ? minZoom : READABLE_ZOOM;
    void setViewport(large ? viewOfWork(layout, pane, start) : fittedView(layout, pane, start, floor));
  };
  const onMoved = (): void => void (mode.current = 'moved');

  const onChange = useEffectEvent(() => mode.current !== 'moved' && frame(mode.current));
  useLayoutEffect(() => void onChange(), [layout, width, height, isReady]);

  // What a search finds is seldom on screen in a large graph, and may not be in a wide one.
  const filters = JSON.stringify(useFilters());
  const onFilter = useEffectEvent(() => {
    const start = layout.positions.get(startId);
    if (large || (start && !showsNode(getViewport(), pane, start))) frame('readable');
  });
  useLayoutEffect(() => onFilter(), [filters]);

  function reveal(id: string): void {
    const [node, view] = [layout.positions.get(id), getViewport()];
    // To centre a node of a small graph would push others out. In a large one, the overview may be covering it.
    if (!node || (!large && showsNode(view, pane, node))) return;
    onMoved();
    void setCenter(node.x + NODE_SIZE.width / 2, node.y + NODE_SIZE.height / 2, { zoom: view.zoom });
  }

  return { isReady, frame, onMoved, reveal };
}
