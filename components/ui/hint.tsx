import { Info } from 'lucide-react';
import { Popover } from 'radix-ui';
import type { ReactNode } from 'react';

/** Small print on demand. It opens on a press, because a phone has no hover. */
export function Hint({
  label,
  showsLabel,
  children,
}: {
  label: string;
  showsLabel?: boolean;
  children: ReactNode;
}): ReactNode {
  return (
    <Popover.Root>
      <Popover.Trigger
        aria-label={label}
        title={showsLabel ? undefined : label}
        className="-my-1 inline-flex h-6 min-w-6 shrink-0 items-center justify-center gap-1 rounded text-xs font-normal text-muted hover:text-ink"
      >
        <Info aria-hidden className="size-3.5" />
        {showsLabel && label}
      </Popover.Trigger>
      <Popover.Portal>
        <Popover.Content
          aria-label={label}
          align="start"
          collisionPadding={12}
          className="z-30 max-h-(--radix-popover-content-available-height) max-w-[min(26rem,calc(100vw-1.5rem))] space-y-1.5 overflow-y-auto rounded-lg border bg-surface px-3 py-2 text-xs leading-4.5 wrap-anywhere shadow-lg outline-none"
        >
          {children}
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}
