/** How every subscription ends. */
import { TRPCError } from '@trpc/server';
import { accessOf, type Access } from '@/server/auth/access';
import type { Context } from './trpc';

/** Passes `follow`'s updates on until the caller leaves, loses a link to one Team, or the dashboard stops. */
export async function* whileAllowed<T>(
  ctx: Context & { access: Access },
  left: AbortSignal | undefined,
  follow: (ended: AbortSignal) => AsyncIterable<T>,
): AsyncGenerator<T> {
  const ended = new AbortController();
  const end = (): void => ended.abort();
  const reasons = [left, ctx.hub.closed];
  for (const signal of reasons) {
    if (signal?.aborted) end();
    signal?.addEventListener('abort', end);
  }
  const { teamIds } = ctx.access;
  const isRevoked = (): boolean =>
    teamIds?.some((teamId) => !accessOf(ctx.headers, ctx)?.teamIds?.includes(teamId)) ?? false;
  if (teamIds) ctx.records.changes.listen(() => isRevoked() && end(), ended.signal);
  try {
    for await (const update of follow(ended.signal)) {
      if (isRevoked()) break;
      yield update;
    }
  } finally {
    end();
    for (const signal of reasons) signal?.removeEventListener('abort', end);
  }
  if (isRevoked()) throw new TRPCError({ code: 'UNAUTHORIZED' });
  // Returning would tell the client to stop for good. This code makes it reconnect.
  if (!left?.aborted)
    throw new TRPCError({ code: 'SERVICE_UNAVAILABLE', message: 'The dashboard is stopping.' });
}
