import { messageTextSchema, sessionRefSchema } from '@/lib/team/action-schemas';
import { noteText } from '@/lib/team/actions';
import { refusal } from '@/lib/team/refusals';
import { neighboursOf } from '@/server/teams/neighbours';
import { actionError, router, teamActionProcedure } from './trpc';
import { writeProcedure } from './write';

const neighbourProcedure = writeProcedure.input(sessionRefSchema).use(({ ctx, input, next }) => {
  if (ctx.hub.sameWorkspace(ctx.team).some(({ record }) => record.id === input.sessionId)) return next();
  throw actionError({ status: 'refused', ...refusal('NOT_A_NEIGHBOUR') });
});

/** These sessions are no part of the Team, so even reading about them is the Lead's alone. */
export const neighboursRouter = router({
  list: teamActionProcedure.query(async ({ ctx, input }) =>
    neighboursOf(ctx.hub, ctx.team, await ctx.records.journal.entriesOf(input.teamId)),
  ),

  note: neighbourProcedure
    .input(sessionRefSchema.extend({ text: messageTextSchema }))
    .mutation(({ ctx, input: { sessionId, text } }) =>
      ctx.act({ kind: 'note', sessionId, text: noteText(ctx.team.record.id, text) }),
    ),

  resume: neighbourProcedure.mutation(({ ctx, input: { sessionId } }) =>
    ctx.act({ kind: 'resume', sessionId }),
  ),
});
