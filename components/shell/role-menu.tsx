import { useMutation, useQueryClient } from '@tanstack/react-query';
import { Check, ChevronDown } from 'lucide-react';
import { DropdownMenu } from 'radix-ui';
import type { ReactNode } from 'react';
import { useTRPC } from '@/components/api/trpc';
import { useSession } from '@/components/api/use-session';
import { Button } from '@/components/ui/button';
import { ROLES, type Role } from '@/lib/roles';

const ROLE_WORDS: Record<Role, { name: string; can: string }> = {
  lead: { name: 'Lead', can: 'Can reassign tasks' },
  reviewer: { name: 'Reviewer', can: 'Can only read' },
};

export function RoleMenu(): ReactNode {
  const trpc = useTRPC();
  const queryClient = useQueryClient();
  const session = useSession();
  const switchRole = useMutation(
    trpc.session.switchRole.mutationOptions({
      onSuccess: (next) => queryClient.setQueryData(trpc.session.get.queryKey(), next),
    }),
  );
  if (!session) return null;
  const { name } = ROLE_WORDS[session.role];

  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>
        <Button variant="quiet" aria-label={`Role: ${name}`} className="-mr-2">
          {name}
          <ChevronDown aria-hidden className="size-3.5" />
        </Button>
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          align="end"
          sideOffset={4}
          className="z-20 w-56 rounded-lg border bg-surface p-1 shadow-lg"
        >
          <DropdownMenu.RadioGroup value={session.role}>
            {ROLES.map((role) => (
              <DropdownMenu.RadioItem
                key={role}
                value={role}
                disabled={!session.roles.includes(role)}
                onSelect={() => switchRole.mutate({ role })}
                className="flex cursor-pointer items-center justify-between rounded-md px-2 py-1.5 outline-none data-disabled:cursor-default data-disabled:text-muted data-highlighted:bg-hover"
              >
                <span>
                  <span className="block font-medium">{ROLE_WORDS[role].name}</span>
                  <span className="text-xs text-muted">
                    {session.roles.includes(role) ? ROLE_WORDS[role].can : 'Needs the Lead link'}
                  </span>
                </span>
                <DropdownMenu.ItemIndicator>
                  <Check aria-hidden className="size-4 text-accent" />
                </DropdownMenu.ItemIndicator>
              </DropdownMenu.RadioItem>
            ))}
          </DropdownMenu.RadioGroup>
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}
