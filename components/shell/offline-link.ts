import type { ComponentProps } from 'react';
import { outageObstacle } from '@/components/state/team-context';

/** With the server gone, a link would put the browser's error in place of a page that reconnects by itself. */
export function offlineLink(
  isOffline = false,
): Pick<ComponentProps<'a'>, 'aria-disabled' | 'title' | 'onClick'> {
  return isOffline
    ? { 'aria-disabled': true, title: outageObstacle(), onClick: (event) => event.preventDefault() }
    : {};
}
