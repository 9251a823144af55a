import { useEffect, useState, type ReactNode } from 'react';
import { EmptyState } from '@/components/ui/empty-state';
import { t } from '@/lib/i18n/translate';
import type { Task } from '@/lib/team/model';

type GraphModule = typeof import('./graph-view');

let loaded: GraphModule | undefined;

/**
 * The graph's libraries are large, and most visits never open it. This does without Suspense, which keeps a fallback
 * on screen for 300 ms however soon the code arrives.
 */
export function LazyGraphView({ shown }: { shown: Task[] }): ReactNode {
  const [graph, setGraph] = useState(loaded);
  useEffect(() => {
    import('./graph-view').then(
      (module) => setGraph((loaded = module)),
      // Thrown from an update, it reaches the error page.
      (error: unknown) =>
        setGraph(() => {
          throw error;
        }),
    );
  }, []);
  return graph ? <graph.GraphView shown={shown} /> : <EmptyState title={t('Drawing the graph…')} />;
}
