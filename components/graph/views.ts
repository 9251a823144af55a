/** Which part of the graph is shown, and how large, while nobody has moved it. */
import type { Viewport } from '@xyflow/react';
import { clamp } from 'remeda';
import { NODE_SIZE, type Layout, type Point } from './geometry';

export interface Size {
  width: number;
  height: number;
}

/** Below this the text cannot be read, so a graph that would need less starts at the work in hand and is panned. */
export const READABLE_ZOOM = 0.75;
export const MARGIN = 40;
const PADDING = 8;

/** All of the graph, or where `minZoom` does not allow that, as much as there is room for around the node at `start`. */
export function fittedView(layout: Size, pane: Size, start: Point, minZoom: number): Viewport {
  const zoomFor = (side: keyof Size): number => (pane[side] - 2 * PADDING) / layout[side];
  const zoom = clamp(Math.min(zoomFor('width'), zoomFor('height')), { min: minZoom, max: 1 });
  const offset = (side: keyof Size, at: number): number => {
    const spare = pane[side] - layout[side] * zoom;
    if (spare >= 0) return spare / 2;
    return clamp(pane[side] / 2 - (at + NODE_SIZE[side] / 2) * zoom, { min: spare - PADDING, max: PADDING });
  };
  return { x: offset('width', start.x), y: offset('height', start.y), zoom };
}

/** A large graph at full size. What comes before `start` stays in view, and no room goes to waste below the last row. */
export function viewOfWork(layout: Layout, pane: Size, start: Point): Viewport {
  const top = Math.min(start.y - NODE_SIZE.height, layout.height + 2 * MARGIN - pane.height);
  return { x: 16 - Math.max(start.x - NODE_SIZE.width, 0), y: 56 - Math.max(top, 0), zoom: 1 };
}

export function showsNode({ x, y, zoom }: Viewport, pane: Size, node: Point): boolean {
  const shows = (side: keyof Size, from: number): boolean =>
    from >= 0 && from + NODE_SIZE[side] * zoom <= pane[side];
  return shows('width', x + node.x * zoom) && shows('height', y + node.y * zoom);
}
