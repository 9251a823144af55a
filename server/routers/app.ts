import { attentionRouter } from './attention';
import { memberRouter } from './member';
import { neighboursRouter } from './neighbours';
import { sessionRouter } from './session';
import { setupRouter } from './setup';
import { taskRouter } from './task';
import { teamRouter } from './team';
import { readerProcedure, router } from './trpc';

export const appRouter = router({
  session: sessionRouter,
  setup: setupRouter,
  teams: router({ list: readerProcedure.query(({ ctx }) => ctx.hub.list()) }),
  team: teamRouter,
  task: taskRouter,
  member: memberRouter,
  neighbours: neighboursRouter,
  attention: attentionRouter,
});

export type AppRouter = typeof appRouter;
