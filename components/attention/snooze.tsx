import { useMutation } from '@tanstack/react-query';
import { AlarmClock } from 'lucide-react';
import { DropdownMenu } from 'radix-ui';
import type { ReactNode } from 'react';
import { explainActionError, useTRPC } from '@/components/api/trpc';
import { obstacleOf, type Standing } from '@/components/state/team-context';
import { Button } from '@/components/ui/button';
import { Menu, MENU_ITEM } from '@/components/ui/menu';
import { t } from '@/lib/i18n/translate';

const SNOOZES = [
  ['For 15 minutes', 15],
  ['For an hour', 60],
  ['For a day', 24 * 60],
] as const;

export function Snooze({
  itemKey,
  standing,
  snoozed,
}: {
  itemKey: string;
  standing: Standing;
  snoozed: boolean;
}): ReactNode {
  const snooze = useMutation(useTRPC().attention.snooze.mutationOptions());
  const snoozeFor = (minutes: number): void =>
    snooze.mutate({ teamId: standing.team.id, key: itemKey, minutes });
  const obstacle = obstacleOf(standing, 'page');
  const button = { variant: 'quiet', disabled: obstacle !== undefined } as const;
  return (
    <>
      {snooze.error && (
        <p role="alert" className="max-w-56 text-xs text-bad">
          {explainActionError(snooze.error)}
        </p>
      )}
      {snoozed ? (
        <Button {...button} title={obstacle} onClick={() => snoozeFor(0)}>
          {t('End the snooze')}
        </Button>
      ) : (
        <Menu
          trigger={
            <Button {...button} aria-label={t('Snooze')} title={obstacle ?? t('Snooze')}>
              <AlarmClock aria-hidden className="size-3.5" />
            </Button>
          }
        >
          {SNOOZES.map(([label, minutes]) => (
            <DropdownMenu.Item key={label} onSelect={() => snoozeFor(minutes)} className={MENU_ITEM}>
              {t(label)}
            </DropdownMenu.Item>
          ))}
        </Menu>
      )}
    </>
  );
}
