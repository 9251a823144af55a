/** Writes recordings. Each Team has a folder of its own, and dsh lets only one process load a Team's Lead. */
import { existsSync, realpathSync } from 'node:fs';
import { appendFile, mkdir, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { deflate } from 'node:zlib';
import type { RecordingRecord } from '@/lib/recording';
import {
  BLOB_FOLDER,
  bytesIn,
  readBlob,
  RECORD_FILE,
  recordedTeamIds,
  recordingFolder,
  recordingsFolder,
  WORK_FOLDER,
} from '@/plugin/recording-folder';
import { isInside } from './git';

/** Another dsh may add to the store, and `prune` may take from it. */
const MEASURE_EVERY_MS = { withRoom: 600_000, full: 5000 };
const KEEP_WORK_MS = 3 * 24 * 60 * 60 * 1000;

/** How much all the recordings of one home hold. */
export class StoreSize {
  bytes = 0;
  private measuredAt = -Infinity;

  constructor(private readonly home: string) {}

  /** It goes by the last measure, since a new one can take longer than a call may wait. */
  isOver(limitBytes: number): boolean {
    const isOver = this.bytes >= limitBytes;
    if (Date.now() - this.measuredAt > MEASURE_EVERY_MS[isOver ? 'full' : 'withRoom']) {
      this.measuredAt = Date.now();
      void bytesIn(recordingsFolder(this.home)).then((bytes) => (this.bytes = bytes));
    }
    return isOver;
  }
}

/** A copy of the workspace is no evidence, and of no use once its Team has long been still. */
export async function removeUnusedWork(home: string): Promise<void> {
  for (const teamId of await recordedTeamIds(home)) {
    const folder = recordingFolder(home, teamId);
    const times = [RECORD_FILE, WORK_FOLDER].map(
      async (name) => (await stat(join(folder, name)).catch(() => undefined))?.mtimeMs ?? 0,
    );
    if (Date.now() - Math.max(...(await Promise.all(times))) > KEEP_WORK_MS)
      await rm(join(folder, WORK_FOLDER), { recursive: true, force: true });
  }
}

export class TeamStore {
  readonly realHome: string;
  readonly workFolder: string;
  private readonly folder: string;
  private readonly holdsHome = new Map<string, boolean>();
  /** A kill or a full disk can leave half a line, which must not swallow the next record. */
  private mayBeTorn = true;
  private writes = 0;

  constructor(
    home: string,
    teamId: string,
    private readonly size: StoreSize,
  ) {
    // This throws if the home itself is gone, which must not be made again.
    this.realHome = realpathSync(home);
    this.folder = recordingFolder(this.realHome, teamId);
    this.workFolder = join(this.folder, WORK_FOLDER);
  }

  homeIsIn(folder: string): boolean {
    const holds = this.holdsHome.get(folder) ?? isInside(this.realHome, folder);
    this.holdsHome.set(folder, holds);
    return holds;
  }

  async append(record: RecordingRecord): Promise<void> {
    const line = `${this.mayBeTorn ? '\n' : ''}${JSON.stringify(record)}\n`;
    this.mayBeTorn = true;
    await this.inFolder(this.folder, () => appendFile(join(this.folder, RECORD_FILE), line, { mode: 0o600 }));
    this.mayBeTorn = false;
    this.size.bytes += line.length;
  }

  isEvidence(id: string): boolean {
    return existsSync(join(this.folder, BLOB_FOLDER, id));
  }

  read(id: string): Buffer | undefined {
    return readBlob(this.folder, id) ?? readBlob(this.workFolder, id);
  }

  /** Content that is not evidence is only kept to compare with, in case its file changes later. */
  async keep(id: string, content: Buffer, asEvidence: boolean): Promise<void> {
    const path = join(asEvidence ? this.folder : this.workFolder, BLOB_FOLDER, id);
    if (existsSync(path)) return;
    const packed = await promisify(deflate)(content);
    await this.replace(path, packed);
    this.size.bytes += packed.length;
  }

  async replace(path: string, content: Buffer | string): Promise<void> {
    const unfinished = join(this.workFolder, `${process.pid}-${(this.writes += 1)}.tmp`);
    try {
      await this.inFolder(this.workFolder, () => writeFile(unfinished, content, { mode: 0o600 }));
      await this.inFolder(dirname(path), () => rename(unfinished, path));
    } catch (error) {
      await rm(unfinished, { force: true });
      throw error;
    }
  }

  /** The folder is made only when it turns out to be missing, as it is at first and after `prune`. */
  private async inFolder(folder: string, write: () => Promise<void>): Promise<void> {
    try {
      await write();
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ENOENT' || !existsSync(this.realHome)) throw error;
      await mkdir(folder, { recursive: true, mode: 0o700 });
      await write();
    }
  }
}
