/** The temporary folder of dropped files. It is named after our process, so that a later one can clear up after a kill. */
import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { readdir, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { isProcessAlive } from '@/plugin/contract';

const PREFIX = 'dsh-team-dashboard-drops-';
/** In a container every start has the same process id, so that alone does not make a folder ours. */
const ownFolders = new Set<string>();

export class DropFolder {
  private path?: string;

  /** A path that nothing has yet. The system may have cleaned the folder away since the last one. */
  newPath(): string {
    if (!this.path || !existsSync(this.path)) {
      mkdirSync(tmpdir(), { recursive: true });
      this.path = mkdtempSync(join(tmpdir(), `${PREFIX}${process.pid}-`));
      ownFolders.add(this.path);
    }
    return join(this.path, randomUUID());
  }

  remove(): void {
    if (this.path) rmSync(this.path, { recursive: true, force: true });
  }
}

/** Removes the folders of dashboards that were killed. */
export async function removeLeftFolders(): Promise<void> {
  for (const name of await readdir(tmpdir()).catch(() => [])) {
    const path = join(tmpdir(), name);
    const pid = name.startsWith(PREFIX) ? Number.parseInt(name.slice(PREFIX.length), 10) : NaN;
    const isLeft = pid === process.pid ? !ownFolders.has(path) : pid > 0 && !isProcessAlive(pid);
    // Another user's folder is not ours to remove.
    if (isLeft) await discard(path);
  }
}

export async function discard(path: string): Promise<void> {
  await rm(path, { recursive: true, force: true }).catch(() => undefined);
}
