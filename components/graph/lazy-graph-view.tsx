import dynamic from 'next/dynamic';
import { EmptyState } from '@/components/ui/empty-state';
import { t } from '@/lib/i18n/translate';

/** The graph's libraries are large, and most visits never open it. */
export const LazyGraphView = dynamic(async () => (await import('./graph-view')).GraphView, {
  loading: () => <EmptyState title={t('Drawing the graph…')} />,
});
