import { Users } from 'lucide-react';
import { DropdownMenu } from 'radix-ui';
import type { ReactNode } from 'react';
import { openDialog } from '@/components/state/dialogs';
import { useObstacle } from '@/components/state/team-context';
import { Button } from '@/components/ui/button';
import { Menu, MENU_ITEM } from '@/components/ui/menu';
import { t } from '@/lib/i18n/translate';

export function TeamMenu(): ReactNode {
  const obstacle = useObstacle('member');
  return (
    <Menu
      trigger={
        <Button
          variant="quiet"
          className="-my-1 -mr-2 px-2"
          aria-label={t('Team actions')}
          title={obstacle ?? t('Team actions')}
          disabled={obstacle !== undefined}
        >
          <Users aria-hidden className="size-3.5" />
        </Button>
      }
    >
      <DropdownMenu.Item onSelect={() => openDialog({ kind: 'add-member' })} className={MENU_ITEM}>
        {t('Add a teammate')}
      </DropdownMenu.Item>
      <DropdownMenu.Item onSelect={() => openDialog({ kind: 'stop-team' })} className={MENU_ITEM}>
        {t('Stop the Team')}
      </DropdownMenu.Item>
    </Menu>
  );
}
