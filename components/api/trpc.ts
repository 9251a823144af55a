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
import { t } from '@/lib/i18n/translate';
import { sayRefusal } from '@/lib/team/refusals';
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
    return t(
      'The dashboard did not answer, so this may or may not have happened. Check the board once it is back.',
    );
  }
  const { code, reason, phrase } = error.data;
  return sayRefusal({ code: reason ?? code, message: error.message.replace(`${reason}: `, ''), phrase });
}
