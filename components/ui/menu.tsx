import { DropdownMenu } from 'radix-ui';
import type { ReactNode } from 'react';

export const MENU_ITEM =
  'flex cursor-pointer items-center justify-between rounded-md px-2 py-1.5 outline-none data-disabled:cursor-default data-disabled:text-muted data-highlighted:bg-hover';

export function Menu({ trigger, children }: { trigger: ReactNode; children: ReactNode }): ReactNode {
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>{trigger}</DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          align="end"
          sideOffset={4}
          className="z-20 min-w-44 rounded-lg border bg-surface p-1 shadow-lg"
        >
          {children}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}
