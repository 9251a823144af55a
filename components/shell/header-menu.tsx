import { useMutation, useQueryClient } from '@tanstack/react-query';
import { Check, ChevronDown } from 'lucide-react';
import { DropdownMenu } from 'radix-ui';
import { useRef, useState, type ReactNode } from 'react';
import { flushSync } from 'react-dom';
import { AlertsDialog, AlertsMenuItem, AlertsWarning } from '@/components/alerts/alerts-entry';
import { preferRole } from '@/components/api/held-links';
import { useTRPC } from '@/components/api/trpc';
import { useSession } from '@/components/api/use-session';
import { Button } from '@/components/ui/button';
import { Menu, MENU_ITEM } from '@/components/ui/menu';
import { t } from '@/lib/i18n/translate';
import { ROLES } from '@/lib/roles';

const ROLE_WORDS = {
  lead: { name: 'Lead', can: 'Can change the board' },
  reviewer: { name: 'Reviewer', can: 'Can only read' },
} as const;

export function HeaderMenu(): ReactNode {
  const trpc = useTRPC();
  const queryClient = useQueryClient();
  const session = useSession();
  const switchRole = useMutation(
    trpc.session.switchRole.mutationOptions({
      onSuccess(next) {
        preferRole(next.role);
        queryClient.setQueryData(trpc.session.get.queryKey(), next);
      },
    }),
  );
  const [alertsOpen, setAlertsOpen] = useState(false);
  const trigger = useRef<HTMLButtonElement>(null);
  if (!session) return null;
  const name = t(ROLE_WORDS[session.role].name);

  const menu = (
    <Menu
      trigger={
        <Button ref={trigger} variant="quiet" aria-label={t('Role: {name}', { name })} className="-mr-2">
          {name}
          <ChevronDown aria-hidden className="size-3.5" />
        </Button>
      }
    >
      <DropdownMenu.RadioGroup aria-label={t('Role')} value={session.role}>
        {ROLES.map((role) => (
          <DropdownMenu.RadioItem
            key={role}
            value={role}
            disabled={!session.roles.includes(role)}
            onSelect={() => switchRole.mutate({ role })}
            className={MENU_ITEM}
          >
            <span>
              <span className="block font-medium">{t(ROLE_WORDS[role].name)}</span>
              <span className="text-xs text-muted">
                {session.roles.includes(role) ? t(ROLE_WORDS[role].can) : t('Needs the Lead link')}
              </span>
            </span>
            <Tick />
          </DropdownMenu.RadioItem>
        ))}
      </DropdownMenu.RadioGroup>
      {session.role === 'lead' && <AlertsMenuItem onSelect={() => setAlertsOpen(true)} />}
    </Menu>
  );
  function closeAlerts(): void {
    flushSync(() => setAlertsOpen(false));
    // The menu item that opened the dialog is gone.
    trigger.current?.focus();
  }
  return (
    <>
      <AlertsWarning onClick={() => setAlertsOpen(true)} />
      {menu}
      {alertsOpen && <AlertsDialog onClose={closeAlerts} />}
    </>
  );
}

function Tick(): ReactNode {
  return (
    <DropdownMenu.ItemIndicator>
      <Check aria-hidden className="size-4 text-accent" />
    </DropdownMenu.ItemIndicator>
  );
}
