import { alertsRouter } from './alerts';
import { attentionRouter } from './attention';
import { auditRouter } from './audit';
import { leadRouter } from './lead';
import { linkRouter } from './link';
import { memberRouter } from './member';
import { neighboursRouter } from './neighbours';
import { sessionRouter } from './session';
import { setupRouter } from './setup';
import { taskRouter } from './task';
import { teamRouter } from './team';
import { teamsRouter } from './teams';
import { router } from './trpc';

export const appRouter = router({
  session: sessionRouter,
  setup: setupRouter,
  teams: teamsRouter,
  team: teamRouter,
  task: taskRouter,
  member: memberRouter,
  lead: leadRouter,
  neighbours: neighboursRouter,
  attention: attentionRouter,
  alerts: alertsRouter,
  audit: auditRouter,
  link: linkRouter,
});

export type AppRouter = typeof appRouter;
