import { useEffect, useRef, type RefObject } from 'react';
import { restoreFocus } from '@/components/ui/restore-focus';

/**
 * Hands the focus on when the element that has it leaves the one given this ref. React Flow adds and removes nodes
 * in renders of its own, so this watches the page and not our renders.
 */
export function useKeptFocus(): RefObject<HTMLDivElement | null> {
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const element = box.current;
    if (!element) return;
    let focused: Element | null = null;
    const remember = ({ target }: FocusEvent): void => void (focused = target as Element);
    const handOn = (): void => {
      const gone = focused;
      if (gone?.isConnected !== false) return;
      focused = null;
      // A task that moves from the grid into the graph is drawn there a render later.
      requestAnimationFrame(() => restoreFocus(gone));
    };
    const observer = new MutationObserver(handOn);
    observer.observe(element, { childList: true, subtree: true });
    element.addEventListener('focusin', remember);
    return () => {
      observer.disconnect();
      element.removeEventListener('focusin', remember);
      // The whole graph goes with its last task.
      handOn();
    };
  }, []);
  return box;
}
