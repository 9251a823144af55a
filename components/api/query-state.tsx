import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Notice } from '@/components/ui/notice';
import { t } from '@/lib/i18n/translate';
import { errorCodeOf, explainActionError } from './trpc';

interface QueryStateProps {
  query: { error: unknown; isFetching: boolean; refetch: () => unknown };
  loading: string;
}

/** In a dialog, in place of an answer that has not come. */
export function QueryState({ query: { error, isFetching, refetch }, loading }: QueryStateProps): ReactNode {
  if (!error || isFetching)
    return (
      <p role="status" className="text-xs text-muted">
        {loading}
      </p>
    );
  return (
    <Notice role="alert" tone="bad" action={<Button onClick={() => void refetch()}>{t('Try again')}</Button>}>
      {errorCodeOf(error)
        ? explainActionError(error)
        : t('The text cannot be loaded, because the dashboard did not answer.')}
    </Notice>
  );
}
