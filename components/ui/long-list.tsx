import type { ReactNode } from 'react';
import { useCapped } from './use-capped';

const FIRST_ITEMS = 30;

/** A list that starts short and grows on request. `children` are its `<li>` items. */
export function LongList({ className, children }: { className?: string; children: ReactNode[] }): ReactNode {
  const [shown, more] = useCapped(children, FIRST_ITEMS);
  return (
    <>
      <ul className={className}>{shown}</ul>
      {more}
    </>
  );
}
