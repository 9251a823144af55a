import { TRPCError } from '@trpc/server';
import { z } from 'zod';
import { ROLES } from '@/lib/roles';
import { roleCookie } from '@/server/auth/access';
import { readerProcedure, router } from './trpc';

export const sessionRouter = router({
  get: readerProcedure.query(({ ctx: { access } }) => ({ role: access.role, roles: access.roles })),

  switchRole: readerProcedure
    .input(z.object({ role: z.enum(ROLES) }))
    .mutation(({ ctx, input: { role } }) => {
      const { roles } = ctx.access;
      if (!roles.includes(role))
        throw new TRPCError({ code: 'FORBIDDEN', message: 'Open the Lead link first.' });
      ctx.resHeaders.append('set-cookie', roleCookie(ctx.headers, role));
      return { role, roles };
    }),
});
