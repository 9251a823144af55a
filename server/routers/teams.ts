import { setTimeout } from 'node:timers/promises';
import * as z from 'zod';
import type { TeamList } from '@/server/teams/hub';
import { router, signedInProcedure } from './trpc';

/** Shorter than the time for which proxies let a request stay silent. */
const MAX_WAIT_MS = 25_000;
const LOOK_EVERY_MS = 1000;

export const teamsRouter = router({
  list: signedInProcedure.query(({ ctx }) => visiblePart(ctx.hub.list(), ctx.access.teamIds)),

  /** The list, or null if the caller's is still current. With `wait`, null comes only after a while. */
  poll: signedInProcedure
    .input(z.object({ version: z.string().optional(), wait: z.boolean().optional() }))
    .query(async ({ ctx, input: { version, wait }, signal }) => {
      for (let waited = 0; !signal?.aborted; waited += LOOK_EVERY_MS) {
        const list = visiblePart(ctx.hub.list(), ctx.access.teamIds);
        if (!version || list.version !== version) return list;
        if (!wait || waited >= MAX_WAIT_MS) break;
        await setTimeout(LOOK_EVERY_MS);
      }
      return null;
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
