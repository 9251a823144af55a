import { reassignRequestSchema, taskRefSchema } from '@/lib/team/actions';
import { reassign } from '@/server/teams/reassign';
import { actionError, leadProcedure, readerProcedure, requireTeam, router } from './trpc';

export const taskRouter = router({
  /** Every revision, oldest first. A deleted task keeps its history. */
  revisions: readerProcedure.input(taskRefSchema).query(async ({ ctx, input }) => {
    const { lead } = requireTeam(await ctx.hub.open(input.teamId));
    return lead.state.revisions.get(input.taskId) ?? [];
  }),

  reassign: leadProcedure.input(reassignRequestSchema).mutation(async ({ ctx, input }) => {
    const team = requireTeam(await ctx.hub.open(input.teamId), 'PRECONDITION_FAILED');
    const result = await reassign(ctx, team, input);
    if ('outcome' in result) throw actionError(result.outcome);
    return result.task;
  }),
});
