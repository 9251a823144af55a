'use client';

import {
  createTRPCClient,
  httpLink,
  httpSubscriptionLink,
  isTRPCClientError,
  splitLink,
  type TRPCClient,
} from '@trpc/client';
import type { inferRouterOutputs } from '@trpc/server';
import { createTRPCContext } from '@trpc/tanstack-react-query';
import type { AppRouter } from '@/server/routers/app';

export type Api = TRPCClient<AppRouter>;
export type Outputs = inferRouterOutputs<AppRouter>;

export const { TRPCProvider, useTRPC, useTRPCClient } = createTRPCContext<AppRouter>();

export function createApi(): Api {
  const url = '/api/trpc';
  const link = splitLink({
    condition: ({ type }) => type === 'subscription',
    true: httpSubscriptionLink({ url }),
    false: httpLink({ url }),
  });
  return createTRPCClient<AppRouter>({ links: [link] });
}

/** tRPC's code for an error, or nothing if the server never answered. */
export function errorCodeOf(error: unknown): string | undefined {
  return isTRPCClientError<AppRouter>(error) ? error.data?.code : undefined;
}

/** Why an action failed, without the code that the message starts with for scripts. */
export function explainActionError(error: unknown): string {
  if (!isTRPCClientError<AppRouter>(error) || !error.data) {
    return 'The dashboard did not answer, so this may or may not have happened. Check the board once it is back.';
  }
  return error.message.replace(`${error.data.reason}: `, '');
}
