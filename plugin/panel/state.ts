/** What the bridge tells the panel, through dsh's own web server. It holds no token. */
import * as z from 'zod/mini';

/** Relative, because a proxy may serve dsh Web under a path. */
export const PANEL_ROUTE = 'api/team-dashboard';

export const dashboardSchema = z.object({
  /** The address that it listens on. */
  host: z.string().check(z.regex(/^[\w.:-]+$/)),
  port: z.int().check(z.gte(1), z.lte(65_535)),
  startedAt: z.number(),
});
export type Dashboard = z.infer<typeof dashboardSchema>;

export const panelStateSchema = z.object({ enabled: z.boolean(), dashboard: z.optional(dashboardSchema) });
export type PanelState = z.infer<typeof panelStateSchema>;
