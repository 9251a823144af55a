import { leadProcedure, router } from './trpc';

export const setupRouter = router({
  /** Null if only copies of logs are served, so that there is no dsh to set up. */
  get: leadProcedure.query(({ ctx }) => ctx.setup?.read() ?? null),
});
