import { ViewportPortal } from '@xyflow/react';
import type { ReactNode, SVGProps } from 'react';
import { pathWithin, type Area, type Layout, type Route } from './geometry';
import { relationOf, useGraphState, type GraphState } from './graph-context';

/** In the order in which they are drawn. */
const TONES = {
  plain: { stroke: 'var(--muted)' },
  critical: { stroke: 'var(--warn)', strokeWidth: 2 },
  lit: { stroke: 'var(--accent)', strokeWidth: 2 },
} satisfies Record<string, SVGProps<SVGPathElement>>;

type Tone = keyof typeof TONES;

/** All edges that look alike are one path, since an element for each would be thousands on a large board. */
export function GraphEdges({ layout, area }: { layout: Layout; area: Area }): ReactNode {
  const state = useGraphState();
  const looks = (Object.keys(TONES) as Tone[]).flatMap((tone) =>
    [true, false].map((met) => ({ tone, met, paths: new Set<string>() })),
  );
  for (const route of layout.routes) {
    const path = pathWithin(area, layout, route);
    if (!path) continue;
    const [tone, met] = [toneOf(state, route), state.graph.get(route.source)?.status === 'completed'];
    looks.find((look) => look.tone === tone && look.met === met)?.paths.add(path);
  }
  return (
    <ViewportPortal>
      <svg aria-hidden data-edges fill="none" className="pointer-events-none absolute -z-1 overflow-visible">
        {looks.map(({ tone, met, paths }) => (
          <path
            key={`${tone} ${met}`}
            d={[...paths].join('')}
            strokeDasharray={met ? '3 3' : undefined}
            opacity={tone === 'lit' ? 1 : state.focus ? 0.15 : tone === 'plain' ? 0.6 : 1}
            {...TONES[tone]}
          />
        ))}
      </svg>
    </ViewportPortal>
  );
}

function toneOf(state: GraphState, { source, target }: Route): Tone {
  const [from, to] = [relationOf(state, source), relationOf(state, target)];
  const bypassesFocus = from === 'upstream' && to === 'downstream';
  if (state.focus && from !== 'unrelated' && to !== 'unrelated' && !bypassesFocus) return 'lit';
  return state.critical.get(target) === (state.critical.get(source) ?? NaN) + 1 ? 'critical' : 'plain';
}
