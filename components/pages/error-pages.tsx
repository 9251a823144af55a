'use client';

import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { t } from '@/lib/i18n/translate';
import { AppBar } from '@/components/shell/app-bar';
import { useLocale } from '@/components/ui/language';

export function NotFoundPage(): ReactNode {
  useLocale();
  return (
    <>
      <AppBar title={t('Not found')} />
      <main>
        <EmptyState title={t('There is no page at this address')}>
          {t('Go back to Teams, and pick one there.')}
        </EmptyState>
      </main>
    </>
  );
}

export function CrashPage({ error }: { error: Error }): ReactNode {
  return (
    <main>
      <EmptyState title={t('This page has failed')}>
        <p>{t('dsh and its logs are not affected. The error was: {error}', { error: error.message })}</p>
        <Button onClick={() => location.reload()}>{t('Reload')}</Button>
      </EmptyState>
    </main>
  );
}
