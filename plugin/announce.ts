/** Publishes the bridge's address and secret in a file that only the user can read. */
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import {
  announcementFolder,
  buildOf,
  HEARTBEAT_MS,
  isProcessAlive,
  PROTOCOL,
  type Announcement,
  type BridgeAddress,
} from './contract';
import { homeOf, type DshContext } from './dsh';
import { guarded } from './guarded';

/** Read as the code is loaded, because an update may replace the file while this copy runs. */
const BUILD = ownBuild();

/** Returns the function that withdraws the announcement. */
export function announce(ctx: DshContext, address: BridgeAddress): () => void {
  let file: string | undefined;
  guarded(ctx, () => (file = writeAnnouncement(ctx, address)))();
  // The folder may be full or read-only for a while, or be deleted under a running dsh.
  const repair = setInterval(() => {
    try {
      if (!file || !existsSync(file)) file = writeAnnouncement(ctx, address);
    } catch {
      // A warning every few seconds would flood dsh's log.
    }
  }, HEARTBEAT_MS).unref();
  return () => {
    clearInterval(repair);
    if (file) rmSync(file, { force: true });
  };
}

function writeAnnouncement(ctx: DshContext, address: BridgeAddress): string {
  const home = homeOf(ctx);
  // This throws if the home itself is gone, which must not be made again.
  const realHome = realpathSync(home);
  const folder = announcementFolder(home);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  // A dsh that was killed leaves its file behind.
  for (const name of readdirSync(folder)) {
    const pid = Number.parseInt(name, 10);
    if (pid > 0 && !isProcessAlive(pid)) rmSync(join(folder, name), { force: true });
  }

  const announcement: Announcement = {
    ...address,
    protocol: PROTOCOL,
    pid: process.pid,
    home: realHome,
    dshVersion: dshVersion(ctx),
    profile: ctx.get('profileContext')?.name,
    build: BUILD,
  };
  const file = join(folder, `${process.pid}-${address.port}.json`);
  writeFileSync(`${file}.tmp`, JSON.stringify(announcement), { mode: 0o600 });
  renameSync(`${file}.tmp`, file);
  return file;
}

function dshVersion(ctx: DshContext): string | undefined {
  try {
    const manifest = readFileSync(ctx.get('profileContext')?.installAnchor ?? '', 'utf8');
    return (JSON.parse(manifest) as { version?: string }).version;
  } catch {
    // Older versions do not say, and the version is only ever displayed.
    return undefined;
  }
}

function ownBuild(): string {
  try {
    return buildOf(readFileSync(new URL(import.meta.url)));
  } catch {
    // Only `doctor` asks, and it is no reason to fail inside dsh.
    return 'unknown';
  }
}
