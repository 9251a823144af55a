import { tracked, TRPCError } from '@trpc/server';
import * as z from 'zod';
import { teamRefSchema } from '@/lib/team/action-schemas';
import { accessOf } from '@/server/auth/access';
import { messagesOf } from '@/server/teams/messages';
import { foreignClaims } from '@/server/teams/neighbours';
import { requireTeam, router, teamReaderProcedure } from './trpc';
import { writeProcedure } from './write';

const REVOCATION_POLL_MS = 1000;
const positionSchema = teamRefSchema.extend({ lastEventId: z.string().nullish() });

export const teamRouter = router({
  watch: teamReaderProcedure.input(positionSchema).subscription(async function* ({ ctx, input, signal }) {
    const feed = requireTeam(await ctx.hub.feed(input.teamId));
    const ended = new AbortController();
    signal?.addEventListener('abort', () => ended.abort(), { signal: ended.signal });
    // A link to one Team can be revoked while its stream is open, and the page should learn of it.
    const isRevoked = (): boolean =>
      ctx.access.teamIds !== undefined && !accessOf(ctx.headers, ctx)?.teamIds?.includes(input.teamId);
    const guard = ctx.access.teamIds && setInterval(() => isRevoked() && ended.abort(), REVOCATION_POLL_MS);
    try {
      for await (const { id, data } of feed.follow(
        input.lastEventId,
        signal?.aborted ? signal : ended.signal,
      )) {
        if (isRevoked()) break;
        yield tracked(id, data);
      }
    } finally {
      clearInterval(guard);
      ended.abort();
    }
    if (isRevoked()) throw new TRPCError({ code: 'UNAUTHORIZED' });
    // Returning would tell the client to stop for good. This code makes it reconnect.
    if (!signal?.aborted)
      throw new TRPCError({ code: 'SERVICE_UNAVAILABLE', message: 'The dashboard is stopping.' });
  }),

  /** The same updates as `watch`, for a tab that cannot hold a connection open. */
  poll: teamReaderProcedure
    .input(positionSchema)
    .query(async ({ ctx, input }) => requireTeam(await ctx.hub.feed(input.teamId)).since(input.lastEventId)),

  record: teamReaderProcedure.query(async ({ ctx, input }) =>
    requireTeam(await ctx.hub.feed(input.teamId)).current(),
  ),

  messages: teamReaderProcedure.query(async ({ ctx, input: { teamId } }) => {
    return messagesOf(requireTeam(await ctx.hub.open(teamId)), await ctx.journal.entriesOf(teamId));
  }),

  /** Actions on neighbours are the Lead's alone, like the neighbours themselves. */
  journal: teamReaderProcedure.query(async ({ ctx, input }) => {
    const entries = await ctx.journal.entriesOf(input.teamId);
    return entries.filter(
      ({ action }) =>
        ctx.access.role === 'lead' || !('sessionId' in action) || action.sessionId === input.teamId,
    );
  }),

  /** What the running tasks of other Teams in the same workspace have declared. */
  foreignClaims: teamReaderProcedure.query(async ({ ctx, input }) =>
    ctx.access.teamIds ? [] : foreignClaims(ctx.hub, requireTeam(await ctx.hub.open(input.teamId))),
  ),

  enable: writeProcedure.mutation(({ ctx }) => ctx.act({ kind: 'enable-team' })),

  resume: writeProcedure.mutation(({ ctx, input }) => ctx.act({ kind: 'resume', sessionId: input.teamId })),
});
