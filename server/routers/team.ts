import { tracked } from '@trpc/server';
import * as z from 'zod';
import { teamRefSchema } from '@/lib/team/action-schemas';
import type { Access } from '@/server/auth/access';
import { journalOf, messagesOf } from '@/server/teams/messages';
import { foreignClaims } from '@/server/teams/neighbours';
import type { NumberedUpdate } from '@/server/teams/team-feed';
import { whileAllowed } from './stream';
import { requireTeam, router, teamReaderProcedure } from './trpc';
import { writeProcedure } from './write';

const positionSchema = teamRefSchema.extend({ lastEventId: z.string().nullish() });

/** A link to one Team gets no word of other sessions. The gaps in its event ids show only that something was left out. */
function visibleTo({ teamIds }: Access, { id, data }: NumberedUpdate): NumberedUpdate[] {
  if (!teamIds || data.type !== 'delta' || !data.stale) return [{ id, data }];
  const stale = data.stale.filter((topic) => topic !== 'neighbours' && topic !== 'inbox');
  return stale.length > 0 ? [{ id, data: { ...data, stale } }] : [];
}

export const teamRouter = router({
  watch: teamReaderProcedure.input(positionSchema).subscription(async function* ({ ctx, input, signal }) {
    const feed = requireTeam(await ctx.feeds.of(input.teamId));
    for await (const update of whileAllowed(ctx, signal, (ended) => feed.follow(input.lastEventId, ended)))
      for (const { id, data } of visibleTo(ctx.access, update)) yield tracked(id, data);
  }),

  /** The same updates as `watch`, for a tab that cannot hold a connection open. */
  poll: teamReaderProcedure.input(positionSchema).query(async ({ ctx, input }) => {
    const updates = requireTeam(await ctx.feeds.of(input.teamId)).since(input.lastEventId);
    return updates.flatMap((update) => visibleTo(ctx.access, update));
  }),

  record: teamReaderProcedure.query(async ({ ctx, input }) =>
    requireTeam(await ctx.feeds.of(input.teamId)).current(),
  ),

  messages: teamReaderProcedure.query(async ({ ctx, input: { teamId } }) => {
    const team = requireTeam(await ctx.hub.open(teamId));
    return messagesOf(team, await journalOf(team, ctx.records.journal));
  }),

  /** Actions on neighbours are the Lead's alone, like the neighbours themselves. */
  journal: teamReaderProcedure.query(async ({ ctx, input }) => {
    const { journal } = ctx.records;
    const team = await ctx.hub.open(input.teamId);
    const entries = await (team ? journalOf(team, journal) : journal.entriesOf(input.teamId));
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

  stop: writeProcedure.mutation(({ ctx }) => ctx.act({ kind: 'stop-team' })),

  resume: writeProcedure.mutation(({ ctx, input }) => ctx.act({ kind: 'resume', sessionId: input.teamId })),
});
