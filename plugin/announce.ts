/** Publishes the bridge's address and secret in a file that only the user can read. */
import {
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
  defaultDshHome,
  isProcessAlive,
  PROTOCOL,
  type Announcement,
  type BridgeAddress,
} from './contract';
import type { DshContext } from './dsh';

/** Read as the code is loaded, because an update may replace the file while this copy runs. */
const BUILD = ownBuild();

/** Returns the function that withdraws the announcement. */
export function announce(ctx: DshContext, address: BridgeAddress): () => void {
  const home = ctx.get('profileContext')?.home ?? defaultDshHome();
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
    home: realpathSync(home),
    dshVersion: dshVersion(ctx),
    profile: ctx.get('profileContext')?.name,
    build: BUILD,
  };
  const file = join(folder, `${process.pid}-${address.port}.json`);
  writeFileSync(`${file}.tmp`, JSON.stringify(announcement), { mode: 0o600 });
  renameSync(`${file}.tmp`, file);
  return () => rmSync(file, { force: true });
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

function ownBuild(): string | undefined {
  try {
    return buildOf(readFileSync(new URL(import.meta.url)));
  } catch {
    // Only `doctor` asks, and it is no reason to fail inside dsh.
    return undefined;
  }
}
