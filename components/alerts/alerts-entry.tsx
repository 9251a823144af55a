/** The ways into the Alerts dialog: the header's menu, and the notice of a failure. */
import { TriangleAlert } from 'lucide-react';
import { DropdownMenu } from 'radix-ui';
import { useState, type ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { lazily } from '@/components/ui/lazily';
import { MENU_ITEM } from '@/components/ui/menu';
import { Notice } from '@/components/ui/notice';
import { say, t } from '@/lib/i18n/translate';
import { describeFailure, describeFormat } from '@/lib/webhooks';
import { isFailing, useAlerts } from './use-alerts';

export const AlertsDialog = lazily(async () => (await import('./alerts-dialog')).AlertsDialog);

export function AlertsMenuItem({ onSelect }: { onSelect: () => void }): ReactNode {
  return (
    <>
      <DropdownMenu.Separator className="-mx-1 my-1 border-t" />
      <DropdownMenu.Item onSelect={onSelect} className={MENU_ITEM}>
        {t('Alerts…')}
      </DropdownMenu.Item>
    </>
  );
}

/** For the header, so that a failure shows on every page. */
export function AlertsWarning({ onClick }: { onClick: () => void }): ReactNode {
  if (!isFailing(useAlerts().data)) return null;
  const label = t('Alerts are not getting through');
  return (
    <Button variant="quiet" aria-label={label} title={label} onClick={onClick}>
      <TriangleAlert aria-hidden className="size-4 text-warn" />
    </Button>
  );
}

export function AlertsNotice(): ReactNode {
  const { data } = useAlerts();
  const [open, setOpen] = useState(false);
  const causes = (data?.webhooks ?? []).flatMap(({ id, format, failure }) => {
    if (!failure) return [];
    const words = { name: describeFormat(format), cause: describeFailure(failure) };
    return <p key={id}>{t('{name} is failing. {cause}', words)}</p>;
  });
  return (
    <>
      {isFailing(data) && (
        <Notice
          role="status"
          tone="warn"
          action={<Button onClick={() => setOpen(true)}>{t('Alerts…')}</Button>}
        >
          <p className="font-medium">{t('Alerts are not getting through')}</p>
          {data?.problem && <p>{say(data.problem)}</p>}
          {causes}
        </Notice>
      )}
      {open && <AlertsDialog onClose={() => setOpen(false)} />}
    </>
  );
}
