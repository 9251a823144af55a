import type { ReactNode } from 'react';
import { t } from '@/lib/i18n/translate';

/** In place of something that has been asked for, and has not come. */
export function Pending({ failed }: { failed: boolean }): ReactNode {
  return (
    <p className="py-2 text-muted">
      {failed ? t('It cannot be loaded while the page is disconnected.') : t('Loading…')}
    </p>
  );
}
