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
import { EventSource, type FetchLike } from 'eventsource';
import { t } from '@/lib/i18n/translate';
import { sayRefusal } from '@/lib/team/refusals';
import type { AppRouter } from '@/server/routers/app';
import { credentialHeaders } from './held-links';

export type Api = TRPCClient<AppRouter>;
export type Outputs = inferRouterOutputs<AppRouter>;

export const { TRPCProvider, useTRPC, useTRPCClient } = createTRPCContext<AppRouter>();

const fetchWithCredential: FetchLike = (url, init) =>
  fetch(url, { ...init, headers: { ...init?.headers, ...credentialHeaders() } });

export function createApi(): Api {
  const url = '/api/trpc';
  const link = splitLink({
    condition: ({ type }) => type === 'subscription',
    // The browser's own EventSource cannot send a header.
    true: httpSubscriptionLink({ url, EventSource, eventSourceOptions: { fetch: fetchWithCredential } }),
    false: httpLink({ url, headers: credentialHeaders }),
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
