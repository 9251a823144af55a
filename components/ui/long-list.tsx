import { useState, type ReactNode } from 'react';
import { t } from '@/lib/i18n/translate';
import { Button } from './button';

const FIRST_ITEMS = 30;

/** A list that starts short and grows on request. `children` are its `<li>` items. */
export function LongList({ className, children }: { className?: string; children: ReactNode[] }): ReactNode {
  const [limit, setLimit] = useState(FIRST_ITEMS);
  return (
    <>
      <ul className={className}>{children.slice(0, limit)}</ul>
      {children.length > limit && (
        <Button variant="quiet" className="mt-1 -ml-2.5" onClick={() => setLimit(limit * 4)}>
          {t('Show more ({count} left)', { count: children.length - limit })}
        </Button>
      )}
    </>
  );
}
