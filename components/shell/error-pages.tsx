'use client';

import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { AppBar } from './app-bar';

export function NotFoundPage(): ReactNode {
  return (
    <>
      <AppBar title="Not found" />
      <main>
        <EmptyState title="There is no page at this address">
          Go back to Teams, and pick one there.
        </EmptyState>
      </main>
    </>
  );
}

export function CrashPage({ error }: { error: Error }): ReactNode {
  return (
    <main>
      <EmptyState title="This page has failed">
        <p>dsh and its logs are not affected. The error was: {error.message}</p>
        <Button onClick={() => location.reload()}>Reload</Button>
      </EmptyState>
    </main>
  );
}
