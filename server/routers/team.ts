import { tracked, TRPCError } from '@trpc/server';
import { z } from 'zod';
import { teamRefSchema } from '@/lib/team/actions';
import { messagesOf } from '@/server/teams/messages';
import { perform } from '@/server/teams/perform';
import { actionError, leadProcedure, readerProcedure, requireTeam, router } from './trpc';

const positionSchema = teamRefSchema.extend({ lastEventId: z.string().nullish() });

export const teamRouter = router({
  watch: readerProcedure.input(positionSchema).subscription(async function* ({ ctx, input, signal }) {
    const feed = requireTeam(await ctx.hub.feed(input.teamId));
    for await (const { id, data } of feed.follow(input.lastEventId, signal)) yield tracked(id, data);
    // Returning would tell the client to stop for good. This code makes it reconnect.
    if (!signal?.aborted)
      throw new TRPCError({ code: 'SERVICE_UNAVAILABLE', message: 'The dashboard is stopping.' });
  }),

  /** The same updates as `watch`, for a tab that cannot hold a connection open. */
  poll: readerProcedure
    .input(positionSchema)
    .query(async ({ ctx, input }) => requireTeam(await ctx.hub.feed(input.teamId)).since(input.lastEventId)),

  messages: readerProcedure.input(teamRefSchema).query(async ({ ctx, input: { teamId } }) => {
    return messagesOf(requireTeam(await ctx.hub.open(teamId)), await ctx.journal.entriesOf(teamId));
  }),

  journal: readerProcedure
    .input(teamRefSchema)
    .query(({ ctx, input }) => ctx.journal.entriesOf(input.teamId)),

  enable: leadProcedure.input(teamRefSchema).mutation(async ({ ctx, input }) => {
    const team = requireTeam(await ctx.hub.open(input.teamId), 'PRECONDITION_FAILED');
    const outcome = await perform(ctx.journal, team, { kind: 'enable-team' });
    if (outcome.status !== 'applied') throw actionError(outcome);
    await team.lead.log.refresh();
    return { enabled: true };
  }),
});
