/** The parts of a Team's page that the board can be shown without. Together they are over half of its code. */
import { useEffect, type ReactNode } from 'react';
import { GraphView } from '@/components/graph/lazy-graph-view';
import { lazily } from '@/components/ui/lazily';
import { Pending } from '@/components/ui/pending';

const PRELOAD_GAP_MS = 300;

const Loading = (): ReactNode => <Pending failed={false} />;

export const TimelineView = lazily(
  async () => (await import('@/components/timeline/timeline-view')).TimelineView,
  Loading,
);
export const AuditView = lazily(
  async () => (await import('@/components/audit/audit-view')).AuditView,
  Loading,
);
export const Overlays = lazily(async () => (await import('./overlays')).Overlays);

/** Fetches what the URL asks for while the Team is still being read. */
export function preloadAsked(): void {
  const asked = new URLSearchParams(location.search);
  new Map([
    ['graph', GraphView.preload],
    ['timeline', TimelineView.preload],
    ['audit', AuditView.preload],
  ]).get(asked.get('view') ?? '')?.();
  if (asked.has('task') || asked.has('member')) Overlays.preload();
}

// On a first visit, that need not wait for the page to render either.
if (typeof document !== 'undefined') preloadAsked();

/** Fetches the other views once the page is up, so that each opens at once, and through an outage too. */
export function usePreloadedParts(): void {
  useEffect(() => {
    const parts = [AuditView, TimelineView, GraphView];
    const timers = parts.map((part, index) => setTimeout(part.preload, (index + 1) * PRELOAD_GAP_MS));
    return () => timers.forEach(clearTimeout);
  }, []);
}
