/** The folded state of long logs, kept between runs. Whatever goes wrong here, the log is read in full. */
import { createHash } from 'node:crypto';
import { mkdir, readdir, readFile, rm, stat, utimes, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import type { SessionState } from '@/lib/session/fold';
import type { LogPosition } from './parse-log';

export interface CachedFold {
  state: SessionState;
  position: LogPosition;
  /** Of every byte of the log before `position`. */
  digest: string;
}

export interface CacheLimits {
  /** A shorter log is read about as fast as its entry. */
  minLogBytes: number;
  maxBytes: number;
  /** An entry holds text from its log, so it must not outlive a deleted one for long. */
  maxUnusedMs: number;
}

const LIMITS: CacheLimits = {
  minLogBytes: 128 * 1024,
  maxBytes: 256 * 1024 * 1024,
  maxUnusedMs: 30 * 24 * 60 * 60 * 1000,
};
/** Making room for more than one entry spares the next ones a listing. */
const PRUNED_SHARE = 0.9;
const CHECKSUM_BYTES = 32;
const ENTRY_NAME = /^[0-9a-f]{64}\.fold$/;

export class FoldCache {
  readonly limits: CacheLimits;
  private usedBytes: Promise<number>;

  /** `build` must differ between any two builds that could read or fold a log differently. */
  constructor(
    private readonly folder: string,
    private readonly build: string,
    limits: Partial<CacheLimits> = {},
  ) {
    this.limits = { ...LIMITS, ...limits };
    this.usedBytes = this.prune(this.limits.maxBytes);
  }

  async load(logPath: string): Promise<CachedFold | undefined> {
    const file = this.fileOf(logPath);
    try {
      const stored = await readFile(file);
      const payload = stored.subarray(CHECKSUM_BYTES);
      if (!this.checksum(payload).equals(stored.subarray(0, CHECKSUM_BYTES))) return undefined;
      await utimes(file, new Date(), new Date()).catch(() => undefined);
      // The checksum shows that this very build wrote it, so it needs no schema.
      return deserialize(payload) as CachedFold;
    } catch {
      return undefined;
    }
  }

  /** Entries are stored one at a time, so that they keep within the limit together. */
  async store(logPath: string, fold: CachedFold): Promise<void> {
    this.usedBytes = this.usedBytes.then((used) => this.write(logPath, fold, used).catch(() => used));
    await this.usedBytes;
  }

  private async write(logPath: string, fold: CachedFold, used: number): Promise<number> {
    const payload = serialize(fold);
    const size = CHECKSUM_BYTES + payload.length;
    const { maxBytes } = this.limits;
    if (size > maxBytes * PRUNED_SHARE) return used;
    const file = this.fileOf(logPath);
    // Not recursive: a command that only prints must not create a data folder.
    await mkdir(this.folder, { mode: 0o700 }).catch(() => undefined);
    await rm(file, { force: true });
    const others = used + size > maxBytes ? await this.prune(maxBytes * PRUNED_SHARE - size) : used;
    // A write that is cut short fails its checksum, so it need be neither atomic nor synced.
    await writeFile(file, [this.checksum(payload), payload], { mode: 0o600, flag: 'wx' });
    return others + size;
  }

  /** Keeps the most recently used entries that fit, and returns their size. */
  private async prune(room: number): Promise<number> {
    const names = await readdir(this.folder).catch(() => []);
    const entries: { file: string; size: number; usedAt: number }[] = [];
    for (const file of names.filter((name) => ENTRY_NAME.test(name)).map((name) => join(this.folder, name))) {
      const stats = await stat(file).catch(() => undefined);
      if (stats) entries.push({ file, size: stats.size, usedAt: stats.mtimeMs });
    }
    let kept = 0;
    for (const { file, size, usedAt } of entries.sort((a, b) => b.usedAt - a.usedAt)) {
      if (kept + size <= room && Date.now() - usedAt <= this.limits.maxUnusedMs) kept += size;
      else await rm(file, { force: true }).catch(() => undefined);
    }
    return kept;
  }

  private fileOf(logPath: string): string {
    return join(this.folder, `${createHash('sha256').update(logPath).digest('hex')}.fold`);
  }

  private checksum(payload: Buffer): Buffer {
    return createHash('sha256').update(this.build).update(payload).digest();
  }
}
