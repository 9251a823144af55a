/** Serves the dashboard until a signal stops it. */
import { channel } from 'node:diagnostics_channel';
import { isIPv6 } from 'node:net';
import { Actions } from '@/server/actions/actions';
import { StandingOrders } from '@/server/actions/standing-orders';
import { Alerts } from '@/server/alerts/alerts';
import { Auditor } from '@/server/review/auditor';
import { OpenerCodes } from '@/server/auth/opener-codes';
import { loadTokens } from '@/server/auth/tokens';
import { PanelHosts } from '@/server/bridge/panel-hosts';
import { reachableHost } from '@/server/listen';
import { startWebServer } from '@/server/http/web-server';
import { logError } from '@/server/log-error';
import { startWorkerReader } from '@/server/logs/worker-reader';
import { repeat } from '@/server/repeat';
import { auditThread } from '@/server/review/audit-thread';
import { DigestKeeper } from '@/server/review/digest-keeper';
import { RUNTIME_CHANNEL, type Runtime } from '@/server/runtime';
import { FollowedSetup } from '@/server/setup/followed-setup';
import { DroppedFiles } from '@/server/teams/dropped-files';
import { TeamHub } from '@/server/teams/hub';
import { TeamFeeds } from '@/server/teams/team-feeds';
import { TeamListing } from '@/server/teams/team-listing';
import { APP_FOLDER, AUDIT_WORKER_FILE, WORKER_FILE } from './built-files';
import { loadRecords, resolveDataDir } from './data-dir';
import { openSources, resolvePaths } from './open-paths';
import type { ServeOptions } from './serve-options';
import { showDashboard } from './show-dashboard';

/** Long enough for an action in flight to record its outcome, and short enough for Ctrl-C. */
const SHUTDOWN_GRACE_MS = 500;
const ALERT_GRACE_MS = 3000;
const RECORDS_POLL_MS = 2000;

export async function serve(paths: string[], options: ServeOptions): Promise<void> {
  const specs = await resolvePaths(paths);
  const dataDir = resolveDataDir(options.dataDir);
  const tokens = await loadTokens(dataDir, options.rotateTokens ?? false);
  const reader = startWorkerReader(WORKER_FILE, dataDir);
  const records = await loadRecords(dataDir);
  const hub = new TeamHub(reader, records, true);
  const listing = new TeamListing(hub);
  const droppedFiles = new DroppedFiles(hub, records.verdicts);
  const home = specs.find((spec) => spec.home)?.home;
  const auditor = new Auditor(hub, records, auditThread(AUDIT_WORKER_FILE), { diffs: options.diffs });
  const digests = new DigestKeeper(hub, auditor).follow();
  const actions = new Actions(hub, records.journal);
  new StandingOrders(hub, records, actions);
  const runtime: Runtime = {
    tokens,
    teamLinks: records.settings.teamLinks,
    hub,
    records,
    listing,
    droppedFiles,
    feeds: new TeamFeeds(hub, (teamId) => void digests.include(teamId)),
    digests,
    actions,
    auditor,
    alerts: new Alerts(hub, listing, records).follow(),
    openerCodes: new OpenerCodes(),
    setup: home === undefined ? undefined : new FollowedSetup(home, listing, hub.closed),
  };
  channel(RUNTIME_CHANNEL).publish(runtime);
  process.on('exit', () => droppedFiles.clear());
  // Another dashboard may share the data folder.
  repeat(
    () => records.refresh(),
    () => RECORDS_POLL_MS,
    hub.closed,
  );

  const opened = openSources(hub, specs);
  // A home is served while it is still being read. Anything else may turn out to be unusable.
  if (specs.every(({ home }) => home === undefined)) await opened;

  const { host, allowHost: allowedHosts = [] } = options;
  const panelHosts = new PanelHosts();
  const { server, port } = await startWebServer(runtime, {
    appDir: APP_FOLDER,
    host,
    port: options.port,
    allowedHosts,
    dshOrigins: () => panelHosts.origins(),
  });
  for (const spec of specs) if (spec.home) panelHosts.follow(spec.home, { host, port }, hub.closed);
  // Records are synced as they are written and the rest is read from logs, so one bug need not end every board.
  process.on('uncaughtException', (error) => logError('Unexpected error', error));
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    process.on(signal, () => {
      hub.close();
      // An alert whose answer is not recorded would be sent again.
      const exit = (): void => void runtime.alerts.idle(ALERT_GRACE_MS).then(() => process.exit(0));
      server.close(exit);
      setTimeout(exit, SHUTDOWN_GRACE_MS);
    });
  }

  const origin = `http://${linkHost(host)}:${port}`;
  console.log(`Lead: ${origin}/?token=${tokens.lead}\nReviewer: ${origin}/?token=${tokens.reviewer}`);
  if (options.open) await showDashboard(origin, () => runtime.openerCodes.create());
}

function linkHost(host: string): string {
  const reachable = reachableHost(host);
  return isIPv6(reachable) ? `[${reachable}]` : reachable;
}
