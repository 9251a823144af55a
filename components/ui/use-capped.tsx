import { useState, type ReactNode } from 'react';
import { t } from '@/lib/i18n/translate';
import { Button } from './button';

const STEP = 100;

/** The first few of a list that can run to thousands, and a button for more while there are any. */
export function useCapped<T>(items: readonly T[], first: number): [shown: T[], more: ReactNode] {
  const [limit, setLimit] = useState(first);
  const left = items.length - limit;
  const more = left > 0 && (
    <Button variant="quiet" className="-ml-2.5 text-xs" onClick={() => setLimit(limit + STEP)}>
      {left > STEP
        ? t('Show {count} more of {left}', { count: STEP, left })
        : t('Show {count} more', { count: left })}
    </Button>
  );
  return [items.slice(0, limit), more];
}
