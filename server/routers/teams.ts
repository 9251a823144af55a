import { createHash } from 'node:crypto';
import * as z from 'zod';
import type { Access } from '@/server/auth/access';
import type { TeamList } from '@/server/teams/team-listing';
import { whileAllowed } from './stream';
import { router, signedInProcedure, teamReaderProcedure, type Context } from './trpc';

/** Shorter than the time for which proxies let a request stay silent. */
const MAX_WAIT_MS = 25_000;

type Caller = Context & { access: Access };
const versionSchema = z.object({ version: z.string().optional() });

export const teamsRouter = router({
  list: signedInProcedure.query(({ ctx }) => listFor(ctx, ctx.listing.current())),

  /** The list whenever it differs from the last one that the caller has. */
  watch: signedInProcedure
    .input(versionSchema)
    .subscription(({ ctx, input, signal }) => listsAfter(ctx, input.version, signal)),

  /** The list, or null if the caller's is still current. With `wait`, null comes only after a while. */
  poll: signedInProcedure
    .input(versionSchema.extend({ wait: z.boolean().optional() }))
    .query(async ({ ctx, input: { version, wait } }) => {
      const list = listFor(ctx, ctx.listing.current());
      if (list.version !== version) return list;
      if (!wait) return null;
      for await (const next of listsAfter(ctx, version, AbortSignal.timeout(MAX_WAIT_MS))) return next;
      return null;
    }),

  /** Has an old Team audited, so that its row gains `findings`. A Team at work is audited unasked. */
  audit: teamReaderProcedure.mutation(({ ctx, input }) => ctx.digests.includeInTurn(input.teamId)),
});

function listsAfter(ctx: Caller, version: string | undefined, left?: AbortSignal): AsyncGenerator<TeamList> {
  return whileAllowed(ctx, left, async function* (ended) {
    for (let known = version; !ended.aborted;) {
      const list = listFor(ctx, ctx.listing.latest());
      if (list.version === known) await ctx.hub.changes.next('list', ended);
      else yield list;
      known = list.version;
    }
  });
}

/** A link to one Team says nothing of what else this machine holds, nor of when that changes. */
function listFor({ access: { teamIds } }: Caller, list: TeamList): TeamList {
  if (!teamIds) return list;
  const visible = { teams: list.teams.filter(({ id }) => teamIds.includes(id)), scanning: list.scanning };
  return {
    ...visible,
    version: createHash('sha256').update(JSON.stringify(visible)).digest('base64url'),
    warnings: [],
    progress: { read: 0, found: 0 },
    sessionCount: 0,
    sources: [],
  };
}
