import { teamToken } from '@/server/auth/team-links';
import { router, teamActionProcedure } from './trpc';

/** A Team has at most one link of its own, so that revoking it ends all such access. */
export const linkRouter = router({
  get: teamActionProcedure.query(({ ctx, input }) => ({ token: teamToken(ctx, input.teamId) ?? null })),

  create: teamActionProcedure.mutation(async ({ ctx, input: { teamId } }) => {
    if (!ctx.teamLinks.has(teamId)) await ctx.records.settings.setTeamLink(teamId, crypto.randomUUID());
    return { token: teamToken(ctx, teamId) ?? null };
  }),

  revoke: teamActionProcedure.mutation(async ({ ctx, input: { teamId } }) => {
    await ctx.records.settings.setTeamLink(teamId, null);
    return { token: null };
  }),
});
