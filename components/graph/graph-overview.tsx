import { Panel, useReactFlow, useViewportStore, useViewport } from '@xyflow/react';
import { useMemo, type PointerEvent, type ReactNode } from 'react';
import { t } from '@/lib/i18n/translate';
import { NODE_SIZE, type Layout } from './geometry';

const MAX_SIZE = { width: 120, height: 90 };
const MIN_SIDE = 12;
const MIN_MARKER = 4;

/**
 * The whole graph in small, to drag the view along. React Flow's own knows only the nodes that are in the page, and
 * would draw a long chain as a hairline.
 */
export function GraphOverview({ layout, onMoved }: { layout: Layout; onMoved: () => void }): ReactNode {
  const { setCenter } = useReactFlow();
  const { x, y, zoom } = useViewport();
  const [paneWidth, paneHeight] = [
    useViewportStore(({ width }) => width),
    useViewportStore(({ height }) => height),
  ];
  const fit = Math.min(MAX_SIZE.width / layout.width, MAX_SIZE.height / layout.height);
  const [width, height] = [Math.max(layout.width * fit, MIN_SIDE), Math.max(layout.height * fit, MIN_SIDE)];
  const [scaleX, scaleY] = [width / layout.width, height / layout.height];
  const nodes = useMemo(() => {
    const [across, down] = [Math.max(NODE_SIZE.width * scaleX, 1), Math.max(NODE_SIZE.height * scaleY, 1)];
    const squares = [...layout.positions.values()].map(
      (at) => `M${Math.round(at.x * scaleX)},${Math.round(at.y * scaleY)}h${across}v${down}h${-across}z`,
    );
    return [...new Set(squares)].join('');
  }, [layout, scaleX, scaleY]);

  function moveView({ buttons, currentTarget, pointerId, clientX, clientY }: PointerEvent): void {
    if (buttons !== 1) return;
    onMoved();
    currentTarget.setPointerCapture(pointerId);
    const { left, top } = currentTarget.getBoundingClientRect();
    const within = (value: number, max: number): number => Math.min(Math.max(value, 0), max);
    void setCenter(within(clientX - left, width) / scaleX, within(clientY - top, height) / scaleY, { zoom });
  }

  const marker = (offset: number, pane: number, scale: number, side: number): [number, number] => {
    const start = Math.min(Math.max((-offset / zoom) * scale, 0), side - MIN_MARKER);
    return [start, Math.max(Math.min(((pane - offset) / zoom) * scale, side) - start, MIN_MARKER)];
  };
  const [left, across] = marker(x, paneWidth, scaleX, width);
  const [top, down] = marker(y, paneHeight, scaleY, height);
  return (
    <Panel position="bottom-right" className="rounded-md border bg-surface p-1.5">
      <svg
        role="img"
        aria-label={t('Overview of the graph')}
        width={width}
        height={height}
        onPointerDown={moveView}
        onPointerMove={moveView}
        className="cursor-pointer touch-none overflow-visible"
      >
        <path d={nodes} className="fill-line-strong" />
        <rect x={left} y={top} width={across} height={down} rx={1} className="fill-accent/20 stroke-accent" />
      </svg>
    </Panel>
  );
}
