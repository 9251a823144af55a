import { tracked, TRPCError } from '@trpc/server';
import { z } from 'zod';
import { teamRefSchema } from '@/lib/team/actions';
import { accessOf } from '@/server/auth/access';
import { messagesOf } from '@/server/teams/messages';
import { foreignClaims } from '@/server/teams/neighbours';
import { act, requireAccess, requireTeam, router, teamActionProcedure, teamReaderProcedure } from './trpc';

const positionSchema = teamRefSchema.extend({ lastEventId: z.string().nullish() });

export const teamRouter = router({
  watch: teamReaderProcedure.input(positionSchema).subscription(async function* ({ ctx, input, signal }) {
    const feed = requireTeam(await ctx.hub.feed(input.teamId));
    for await (const { id, data } of feed.follow(input.lastEventId, signal)) {
      // A link to one Team can be revoked while its stream is open.
      if (ctx.access.teamIds) requireAccess(accessOf(ctx.headers, ctx), input.teamId);
      yield tracked(id, data);
    }
    // Returning would tell the client to stop for good. This code makes it reconnect.
    if (!signal?.aborted)
      throw new TRPCError({ code: 'SERVICE_UNAVAILABLE', message: 'The dashboard is stopping.' });
  }),

  /** The same updates as `watch`, for a tab that cannot hold a connection open. */
  poll: teamReaderProcedure
    .input(positionSchema)
    .query(async ({ ctx, input }) => requireTeam(await ctx.hub.feed(input.teamId)).since(input.lastEventId)),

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

  enable: teamActionProcedure.mutation(({ ctx }) => act(ctx, { kind: 'enable-team' })),

  resume: teamActionProcedure.mutation(({ ctx, input }) =>
    act(ctx, { kind: 'resume', sessionId: input.teamId }),
  ),
});
