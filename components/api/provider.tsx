'use client';

import { MutationCache, QueryClient, QueryClientProvider } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { createApi, TRPCProvider } from './trpc';

// The server is on this machine, so the browser's idea of being offline says nothing about it.
const defaults = { networkMode: 'always', retry: false } as const;

function createQueryClient(): QueryClient {
  const client: QueryClient = new QueryClient({
    defaultOptions: { queries: defaults, mutations: defaults },
    // Any action can change the journal, the messages or a receipt.
    mutationCache: new MutationCache({ onSettled: () => void client.invalidateQueries() }),
  });
  return client;
}

export function ApiProvider({ children }: { children: ReactNode }): ReactNode {
  const [queryClient] = useState(createQueryClient);
  const [api] = useState(createApi);
  return (
    <QueryClientProvider client={queryClient}>
      <TRPCProvider trpcClient={api} queryClient={queryClient}>
        {children}
      </TRPCProvider>
    </QueryClientProvider>
  );
}
