import { defaultRangeExtractor, useWindowVirtualizer, type Range } from '@tanstack/react-virtual';
import clsx from 'clsx';
import { useLayoutEffect, useRef, useState, type ReactNode } from 'react';
import { range, unique } from 'remeda';

interface VirtualListProps<T> {
  label?: string;
  items: readonly T[];
  keyOf: (item: T) => string;
  estimatedHeight: number;
  /** Space between items has to be padding, which is measured with them. */
  className?: string;
  children: (item: T) => ReactNode;
}

/** A list up to this long is all in the page, where the browser's own search finds it. */
const SHORT_LIST = 30;
const OVERSCAN = 4;

/** A list that scrolls with the page, and keeps only the items near the screen in it. */
export function VirtualList<T>({
  label,
  items,
  keyOf,
  estimatedHeight,
  className,
  children,
}: VirtualListProps<T>): ReactNode {
  const list = useRef<HTMLUListElement>(null);
  const [top, setTop] = useState(0);
  const [focusedKey, setFocusedKey] = useState<string>();
  useLayoutEffect(() => {
    const measure = (): void =>
      setTop(Math.round((list.current?.getBoundingClientRect().top ?? 0) + scrollY));
    measure();
    // Whatever moves the list also changes the height of the page.
    const observer = new ResizeObserver(measure);
    observer.observe(document.body);
    return () => observer.disconnect();
  }, []);

  const keys = items.map(keyOf);
  const virtualizer = useWindowVirtualizer({
    count: items.length,
    getItemKey: (index) => keys[index] ?? index,
    estimateSize: () => estimatedHeight,
    scrollMargin: top,
    overscan: OVERSCAN,
    rangeExtractor: (visible: Range) =>
      items.length <= SHORT_LIST
        ? range(0, items.length)
        : withKeyboardStops(defaultRangeExtractor(visible), keys.indexOf(focusedKey ?? ''), items.length),
  });
  const rows = virtualizer.getVirtualItems();

  return (
    <ul ref={list} aria-label={label} className={clsx('flow-root [overflow-anchor:none]', className)}>
      {rows.map(({ key, index, start }, place) => (
        <li
          key={key}
          ref={virtualizer.measureElement}
          data-index={index}
          aria-posinset={index + 1}
          aria-setsize={items.length}
          onFocus={() => setFocusedKey(keys[index])}
          // Items stay in the flow, so one that grows cannot cover the next. This stands in for those left out.
          style={{ marginTop: start - (rows[place - 1]?.end ?? start) }}
        >
          {children(items[index] as T)}
        </li>
      ))}
    </ul>
  );
}

/** Adds what the keyboard can reach in one step: both ends, and the item last focused with its neighbours. */
export function withKeyboardStops(indexes: number[], focused: number, count: number): number[] {
  const stops = [0, count - 1, ...(focused < 0 ? [] : [focused - 1, focused, focused + 1])];
  return unique([...indexes, ...stops.filter((index) => index >= 0 && index < count)]).sort((a, b) => a - b);
}
