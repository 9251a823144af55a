import { EmptyState } from '@/components/ui/empty-state';
import { lazily } from '@/components/ui/lazily';
import { t } from '@/lib/i18n/translate';

export const GraphView = lazily(
  async () => (await import('./graph-view')).GraphView,
  () => <EmptyState title={t('Drawing the graph…')} />,
);
