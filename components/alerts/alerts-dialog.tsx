import { useMutation, useQueryClient } from '@tanstack/react-query';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { QueryState } from '@/components/api/query-state';
import { explainActionError, useTRPC } from '@/components/api/trpc';
import { TextButton } from '@/components/ui/button';
import { useLocale } from '@/components/ui/language';
import { Notice } from '@/components/ui/notice';
import { Overlay } from '@/components/ui/overlay';
import { LANGUAGE_NAMES } from '@/lib/i18n/locale';
import { say, t } from '@/lib/i18n/translate';
import { MAX_WEBHOOKS } from '@/lib/webhooks';
import { useAlerts } from './use-alerts';
import { NO_DRAFT, WebhookForm } from './webhook-form';
import { WebhookRow } from './webhook-row';

export function AlertsDialog({ onClose }: { onClose: () => void }): ReactNode {
  const trpc = useTRPC();
  const queryClient = useQueryClient();
  const locale = useLocale();
  const query = useAlerts();
  const [draft, setDraft] = useState(NO_DRAFT);
  const list = useRef<HTMLDivElement>(null);
  const save = useMutation(
    trpc.alerts.setWebhooks.mutationOptions({
      onSuccess: (status) => queryClient.setQueryData(trpc.alerts.get.queryKey(), status),
    }),
  );
  useEffect(() => {
    // The button that was pressed may be gone, and the list is what has changed.
    if (save.isSuccess) list.current?.focus();
  }, [save.isSuccess]);
  const { webhooks = [], problem } = query.data ?? {};
  const kept = webhooks.map(({ id }) => ({ id }));
  const [first] = webhooks;

  return (
    <Overlay
      kind="dialog"
      title={t('Alerts')}
      eyebrow={t('For every Team')}
      onClose={() => (!draft.url || confirm(t('Discard what you typed?'))) && onClose()}
    >
      <p className="text-muted">
        {t('While the dashboard runs, it tells these webhooks when a Team needs you or has finished.')}
      </p>
      {!query.data && <QueryState query={query} loading={t('Loading…')} />}
      {problem && <Notice tone="bad">{say(problem)}</Notice>}
      <div ref={list} tabIndex={-1} className="space-y-2 outline-none empty:hidden">
        {first && (
          <>
            <ul aria-label={t('Webhooks')} className="divide-y rounded-lg border bg-surface">
              {webhooks.map((webhook) => (
                <WebhookRow
                  key={webhook.id}
                  webhook={webhook}
                  onRemove={() =>
                    save.mutate({ webhooks: kept.filter(({ id }) => id !== webhook.id), locale })
                  }
                />
              ))}
            </ul>
            <p className="text-xs wrap-anywhere text-muted">
              {t('Alerts are in {language}, and link to {origin}.', {
                language: LANGUAGE_NAMES[first.locale],
                origin: first.origin,
              })}{' '}
              {(first.locale !== locale || first.origin !== location.origin) && (
                <TextButton onClick={() => save.mutate({ webhooks: kept, locale })}>
                  {t('Use this page’s language and address')}
                </TextButton>
              )}
            </p>
          </>
        )}
      </div>
      {save.error && (
        <Notice role="alert" tone="bad">
          {explainActionError(save.error)}
        </Notice>
      )}
      {query.data && webhooks.length < MAX_WEBHOOKS && (
        <WebhookForm
          // A new form, so that its emptied fields do not show as wrong.
          key={webhooks.length}
          draft={draft}
          onChange={setDraft}
          onSubmit={(added) =>
            save.isPending ||
            save.mutate({ webhooks: [...kept, added], locale }, { onSuccess: () => setDraft(NO_DRAFT) })
          }
        />
      )}
    </Overlay>
  );
}
