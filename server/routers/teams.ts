import { router, signedInProcedure } from './trpc';

export const teamsRouter = router({
  list: signedInProcedure.query(({ ctx: { hub, access } }) => {
    const list = hub.list();
    if (!access.teamIds) return list;
    // A link to one Team says nothing of what else this machine holds.
    const teams = list.teams.filter(({ id }) => access.teamIds?.includes(id));
    return {
      teams,
      warnings: [],
      scanning: list.scanning,
      sessionCount: 0,
      sources: [],
    } satisfies typeof list;
  }),
});
