import { z } from 'zod';
import type { TeamList } from '@/server/teams/hub';
import { router, signedInProcedure } from './trpc';

export const teamsRouter = router({
  list: signedInProcedure.query(({ ctx }) => visiblePart(ctx.hub.list(), ctx.access.teamIds)),

  /** The list, or null if the caller's is still current. */
  poll: signedInProcedure.input(z.object({ version: z.string().optional() })).query(({ ctx, input }) => {
    const list = visiblePart(ctx.hub.list(), ctx.access.teamIds);
    return input.version && list.version === input.version ? null : list;
  }),
});

/** A link to one Team says nothing of what else this machine holds, nor of when that changes. */
function visiblePart(list: TeamList, teamIds?: readonly string[]): TeamList {
  if (!teamIds) return list;
  return {
    version: '',
    teams: list.teams.filter(({ id }) => teamIds.includes(id)),
    warnings: [],
    scanning: list.scanning,
    progress: { read: 0, found: 0 },
    sessionCount: 0,
    sources: [],
  };
}
