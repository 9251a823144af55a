import { TRPCError } from '@trpc/server';
import * as z from 'zod';
import { ROLES } from '@/lib/roles';
import { browserLinks, type Access } from '@/server/auth/access';
import { leadProcedure, publicProcedure, router, signedInProcedure, type Context } from './trpc';

function sessionOf({ auditor }: Context, access: Access): Access & { diffs: boolean } {
  return { ...access, diffs: auditor.options.diffs };
}

export const sessionRouter = router({
  get: signedInProcedure.query(({ ctx }) => sessionOf(ctx, ctx.access)),

  /** The browser keeps the choice, and sends it with each request. */
  switchRole: signedInProcedure
    .input(z.object({ role: z.enum(ROLES) }))
    .mutation(({ ctx, input: { role } }) => {
      if (!ctx.access.roles.includes(role))
        throw new TRPCError({ code: 'FORBIDDEN', message: 'Open the Lead link first.' });
      return { ...sessionOf(ctx, ctx.access), role };
    }),

  /** Which of a browser's links work, and the Lead's token in return for an opener link's code. */
  signIn: publicProcedure
    .input(z.object({ code: z.string().optional() }))
    .mutation(({ ctx, input: { code } }) => ({
      links: browserLinks(ctx.headers, ctx),
      leadToken: code !== undefined && ctx.openerCodes.spend(code) ? ctx.tokens.lead : undefined,
    })),

  createOpenerCode: leadProcedure.mutation(({ ctx }) => ({ code: ctx.openerCodes.create() })),
});
