import { sessionRouter } from './session';
import { taskRouter } from './task';
import { teamRouter } from './team';
import { readerProcedure, router } from './trpc';

export const appRouter = router({
  session: sessionRouter,
  teams: router({ list: readerProcedure.query(({ ctx }) => ctx.hub.list()) }),
  team: teamRouter,
  task: taskRouter,
});

export type AppRouter = typeof appRouter;
