/** tRPC's set-up, and the base procedures that decide who may do what. */
import { initTRPC, TRPCError } from '@trpc/server';
import * as z from 'zod';
import { codeOf } from '@/lib/errors';
import { worded, type WordedError } from '@/lib/i18n/translate';
import { teamRefSchema } from '@/lib/team/action-schemas';
import type { Failure } from '@/lib/team/actions';
import { refusal, type KnownRefusalCode, type Refusal } from '@/lib/team/refusals';
import type { Access } from '@/server/auth/access';
import { viewOf } from '@/server/auth/one-team-view';
import { DATA_UNWRITABLE } from '@/server/records/record-file';
import type { Runtime } from '@/server/runtime';

export interface Context extends Runtime {
  access?: Access;
  headers: Headers;
}

class RefusalError extends TRPCError {
  constructor(
    code: TRPCError['code'],
    readonly refusal: Refusal,
  ) {
    super({ code, message: `${refusal.code}: ${refusal.message}` });
  }
}

const PING_MS = 5000;

const t = initTRPC.context<Context>().create({
  isDev: false,
  sse: {
    ping: { enabled: true, intervalMs: PING_MS },
    client: { reconnectAfterInactivityMs: 2.5 * PING_MS },
  },
  errorFormatter: ({ shape, error }) => {
    const refused = error instanceof RefusalError ? error.refusal : undefined;
    return {
      ...shape,
      message: error.cause instanceof z.ZodError ? z.prettifyError(error.cause) : shape.message,
      data: { ...shape.data, reason: refused?.code, phrase: refused?.phrase },
    };
  },
});

export const router = t.router;

/** Needs no token. The gate lets a caller without one through only to the paths that it lists. */
export const publicProcedure = t.procedure;

/**
 * Any caller with a token, even one for a single Team. A procedure must narrow its answer to `access.teamIds`. The
 * ids of other sessions are then taken out here, unless the audit thread has done so before it rendered a document.
 */
export const signedInProcedure = t.procedure.use(async ({ ctx, next }) => {
  if (!ctx.access) throw new TRPCError({ code: 'UNAUTHORIZED' });
  const { teamIds } = ctx.access;
  const result = await next({ ctx: { access: ctx.access } });
  if (result.ok) return teamIds ? { ...result, data: viewOf(result.data, ctx.hub, teamIds) } : result;
  // A full or read-only data folder is for the user to mend, and is no fault of the server.
  if (codeOf(result.error.cause) === DATA_UNWRITABLE) {
    const { message, phrase } = result.error.cause as WordedError;
    throw new RefusalError('PRECONDITION_FAILED', { code: DATA_UNWRITABLE, message, phrase });
  }
  return result;
});

/** A caller who may read the Team that the input names. */
export const teamReaderProcedure = signedInProcedure.input(teamRefSchema).use(({ ctx, input, next }) => {
  if (ctx.access.teamIds?.includes(input.teamId) === false)
    throw new RefusalError('FORBIDDEN', refusal('ONE_TEAM_ONLY'));
  return next();
});

/** The same, for the Team's audit. It finds the Team in `ctx.team`. */
export const auditProcedure = teamReaderProcedure.use(async ({ ctx, input, next }) => {
  // An audit must not miss a subagent or a neighbour that the first scan has yet to reach.
  await ctx.hub.scanned();
  return next({ ctx: { team: requireTeam(await ctx.hub.open(input.teamId)) } });
});

export const leadProcedure = signedInProcedure.use(({ ctx, next }) => {
  if (ctx.access.role !== 'lead') throw new RefusalError('FORBIDDEN', refusal('LEAD_ROLE_REQUIRED'));
  return next();
});

/** The Lead, acting on one Team, which it finds in `ctx.team`. */
export const teamActionProcedure = leadProcedure
  .input(teamRefSchema)
  .use(async ({ ctx, input, next }) =>
    next({ ctx: { team: requireTeam(await ctx.hub.open(input.teamId), 'PRECONDITION_FAILED') } }),
  );

export function actionError(outcome: Failure): TRPCError {
  const why = outcome.status === 'refused' ? outcome : unconfirmed(outcome.cause);
  return new RefusalError(why.code === 'TEAM_TASK_STALE_REVISION' ? 'CONFLICT' : 'PRECONDITION_FAILED', why);
}

export const refuse = (code: KnownRefusalCode): TRPCError =>
  actionError({ status: 'refused', ...refusal(code) });

function unconfirmed(cause: string | undefined): Refusal {
  if (!cause) return refusal('UNCONFIRMED');
  return {
    code: 'UNCONFIRMED',
    ...worded(
      'dsh did not confirm the action, so it may or may not have happened. Check the board before you try again. dsh reported: {cause}',
      { cause },
    ),
  };
}

/** A read of an unknown Team is NOT_FOUND. An action on one is refused like any other that cannot be done. */
export function requireTeam<T>(
  found: T | undefined,
  code: 'NOT_FOUND' | 'PRECONDITION_FAILED' = 'NOT_FOUND',
): T {
  if (found === undefined) throw new RefusalError(code, refusal('TEAM_NOT_FOUND'));
  return found;
}
