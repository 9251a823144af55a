import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { explainActionError, useTRPC } from '@/components/api/trpc';
import { Button } from '@/components/ui/button';
import { Notice } from '@/components/ui/notice';
import { rich } from '@/components/ui/rich';
import { Clock } from '@/components/ui/time';
import { t } from '@/lib/i18n/translate';
import { describeFailure, describeFormat } from '@/lib/webhooks';
import type { WebhookStatus } from './use-alerts';

export function WebhookRow({
  webhook,
  onRemove,
}: {
  webhook: WebhookStatus;
  onRemove: () => void;
}): ReactNode {
  const test = useMutation(useTRPC().alerts.test.mutationOptions());
  const { id, format, host, signed } = webhook;
  return (
    <li className="space-y-1.5 px-3 py-2">
      <div className="flex items-center gap-1.5">
        <div className="min-w-0 flex-1">
          <span className="font-medium">{describeFormat(format)}</span>{' '}
          {signed && <span className="text-xs text-muted">{t('with a signature')}</span>}
          <div className="truncate text-xs text-muted">{host}</div>
        </div>
        {/* It is not disabled meanwhile, because that would drop the focus. */}
        <Button onClick={() => test.isPending || test.mutate({ id })}>{t('Send a test')}</Button>
        <Button
          variant="quiet"
          className="-mr-1.5"
          onClick={() => confirm(t('Remove this webhook? Its address is not kept.')) && onRemove()}
        >
          {t('Remove')}
        </Button>
      </div>
      <div role="status" className="text-xs">
        {test.isPending ? t('Sending…') : <LastDelivery {...webhook} />}
        {test.error && <Notice tone="bad">{explainActionError(test.error)}</Notice>}
      </div>
    </li>
  );
}

function LastDelivery({ time, failure }: WebhookStatus): ReactNode {
  if (time === undefined) return <span className="text-muted">{t('Nothing has been sent yet.')}</span>;
  const when = <Clock time={time} />;
  return failure ? (
    <Notice tone="bad">{rich('Failed at {when}. {cause}', { when, cause: describeFailure(failure) })}</Notice>
  ) : (
    <Notice tone="good">{rich('Delivered at {when}.', { when })}</Notice>
  );
}
