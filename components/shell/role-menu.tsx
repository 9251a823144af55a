import { useMutation, useQueryClient } from '@tanstack/react-query';
import { Check, ChevronDown } from 'lucide-react';
import { DropdownMenu } from 'radix-ui';
import type { ReactNode } from 'react';
import { useTRPC } from '@/components/api/trpc';
import { useSession } from '@/components/api/use-session';
import { Button } from '@/components/ui/button';
import { Menu, MENU_ITEM } from '@/components/ui/menu';
import { ROLES, type Role } from '@/lib/roles';

const ROLE_WORDS: Record<Role, { name: string; can: string }> = {
  lead: { name: 'Lead', can: 'Can change the board' },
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
    <Menu
      trigger={
        <Button variant="quiet" aria-label={`Role: ${name}`} className="-mr-2">
          {name}
          <ChevronDown aria-hidden className="size-3.5" />
        </Button>
      }
    >
      <DropdownMenu.RadioGroup value={session.role}>
        {ROLES.map((role) => (
          <DropdownMenu.RadioItem
            key={role}
            value={role}
            disabled={!session.roles.includes(role)}
            onSelect={() => switchRole.mutate({ role })}
            className={MENU_ITEM}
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
    </Menu>
  );
}
