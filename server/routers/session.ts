import { TRPCError } from '@trpc/server';
import * as z from 'zod';
import { ROLES } from '@/lib/roles';
import { roleCookie, type Access } from '@/server/auth/access';
import { router, signedInProcedure, type Context } from './trpc';

function sessionOf(
  { auditor }: Context,
  { role, roles, teamIds }: Access,
): Omit<Access, 'via'> & { diffs: boolean } {
  return { role, roles, teamIds, diffs: auditor.options.diffs };
}

export const sessionRouter = router({
  get: signedInProcedure.query(({ ctx }) => sessionOf(ctx, ctx.access)),

  switchRole: signedInProcedure
    .input(z.object({ role: z.enum(ROLES) }))
    .mutation(({ ctx, input: { role } }) => {
      const { roles } = ctx.access;
      if (!roles.includes(role))
        throw new TRPCError({ code: 'FORBIDDEN', message: 'Open the Lead link first.' });
      ctx.resHeaders.append('set-cookie', roleCookie(ctx.headers, role));
      return { ...sessionOf(ctx, ctx.access), role };
    }),
});
