'use client';

import { QueryClient, QueryClientProvider } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { createApi, TRPCProvider } from './trpc';

// The server is on this machine, so the browser's idea of being offline says nothing about it.
const defaults = { networkMode: 'always', retry: false } as const;

export function ApiProvider({ children }: { children: ReactNode }): ReactNode {
  const [queryClient] = useState(
    () => new QueryClient({ defaultOptions: { queries: defaults, mutations: defaults } }),
  );
  const [api] = useState(createApi);
  return (
    <QueryClientProvider client={queryClient}>
      <TRPCProvider trpcClient={api} queryClient={queryClient}>
        {children}
      </TRPCProvider>
    </QueryClientProvider>
  );
}
