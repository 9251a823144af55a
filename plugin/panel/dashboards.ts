/** Lets the panel in dsh Web find the dashboards that are connected to this dsh, on whatever port. */
import { existsSync } from 'node:fs';
import type { ServerResponse } from 'node:http';
import { HEARTBEAT_MS, noPanelFile, type PanelHost } from '@/plugin/contract';
import { homeOf, type DshContext } from '@/plugin/dsh';
import { guarded } from '@/plugin/guarded';
import { dashboardSchema, PANEL_ROUTE, type Dashboard, type PanelState } from './state';

export interface Dashboards {
  /** A dashboard is listed for as long as it holds this request open, so one that is killed leaves nothing behind. */
  admit: (query: URLSearchParams, response: ServerResponse) => void;
  /** Returns the function that stops. */
  serveToPanel: () => () => void;
}

export function trackDashboards(ctx: DshContext): Dashboards {
  const connected = new Set<Dashboard>();
  const isOn = (): boolean => !existsSync(noPanelFile(homeOf(ctx), ctx.get('profileContext')?.name ?? 'web'));

  function admit(query: URLSearchParams, response: ServerResponse): void {
    const dashboard = dashboardSchema.safeParse(JSON.parse(query.get('dashboard') ?? '{}')).data;
    const origins = webOrigins(ctx);
    if (!dashboard || origins.length === 0 || !isOn()) return void response.writeHead(404).end();
    connected.add(dashboard);
    // Turning the panel off also ends dsh Web's leave to frame the dashboard.
    const watch = setInterval(
      guarded(ctx, () => isOn() || response.destroy()),
      HEARTBEAT_MS,
    ).unref();
    response.on('close', () => {
      clearInterval(watch);
      connected.delete(dashboard);
    });
    response.write(`${JSON.stringify({ origins } satisfies PanelHost)}\n`);
  }

  function answer(): Promise<Response> {
    // The oldest, so that a second dashboard does not take the panel from under its reader.
    const [dashboard] = [...connected].sort((a, b) => a.startedAt - b.startedAt);
    const state: PanelState = { enabled: isOn(), dashboard };
    return Promise.resolve(Response.json(state, { headers: { 'cache-control': 'no-store' } }));
  }

  function serveToPanel(): () => void {
    // dsh checks its own login before this route. The request, which holds dsh's cookie, is not looked at.
    const route = { path: `/${PANEL_ROUTE}`, methods: ['GET'], requestBody: 'buffered', fetch: answer };
    const register = guarded(ctx, (scope: DshContext) => scope.get('connection')?.fetch.register(route));
    const fiber = ctx.inject(['connection'], register);
    return guarded(ctx, () => fiber.dispose());
  }
  return { admit, serveToPanel };
}

/** Every address at which this dsh serves its Web page. */
function webOrigins(ctx: DshContext): string[] {
  const { port, host = '127.0.0.1', protocol = 'http:' } = ctx.get('webServer') ?? {};
  if (!port) return [];
  const names = ['127.0.0.1', '::1'].includes(host) ? [host, 'localhost'] : [host];
  const urls = names.map((name) => `${protocol}//${name.includes(':') ? `[${name}]` : name}:${port}`);
  const advertised = String(ctx.get('webApp')?.getAdvertisedUrl?.());
  return [...new Set([...urls, advertised].flatMap((url) => (URL.canParse(url) ? new URL(url).origin : [])))];
}
