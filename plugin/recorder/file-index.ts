/** The version of each file at the last look. A git index of our own holds them, so that git can say what may differ. */
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { contentIdOf, type FileVersion } from '@/lib/recording';
import { namesIn, type Git } from './git';
import { isOrdinary } from './read-files';

/** To read a few files again at each look costs less than to write a large index. */
const MOST_BEHIND = 16;
/** Git reads a file that was touched and not changed at each look, until the index is refreshed. */
const REFRESH_MS = 60_000;

export class FileIndex {
  readonly versions = new Map<string, FileVersion>();
  /** The paths whose versions git's index does not have. */
  readonly behind = new Set<string>();
  private refreshedAt = Date.now();

  /** `prefix` leads from the top of the work tree to the folder that `git` runs in. */
  constructor(
    private readonly git: Git,
    private readonly prefix: string,
  ) {}

  async load(gitDir: string, behind: [string, FileVersion | null][]): Promise<void> {
    if (!existsSync(join(gitDir, 'index'))) throw new Error('The index is missing.');
    await this.readEntries();
    for (const [path, version] of behind) this.set(path, version ?? undefined);
  }

  /** Git is several times as fast at a whole tree. If it cannot read one of the files, it takes in none. */
  async fill(paths: string[]): Promise<void> {
    const input = paths.map((path) => `${path}\0`).join('');
    await this.git(['update-index', '--add', '--remove', '--info-only', '-z', '--stdin'], { input }).catch(
      () => undefined,
    );
    await this.readEntries();
  }

  set(path: string, version?: FileVersion): void {
    if (version === undefined) this.versions.delete(path);
    else this.versions.set(path, version);
    this.behind.add(path);
  }

  async catchUpIfDue(): Promise<void> {
    const due = [...this.behind].filter((path) => isOrdinary(this.versions.get(path) ?? '0'));
    if (due.length > MOST_BEHIND || Date.now() - this.refreshedAt > REFRESH_MS) await this.catchUp();
  }

  /** Git is given our ids, since a file may have changed again since we read it. */
  async catchUp(): Promise<void> {
    const entries = [...this.behind].map((path) => {
      const version = this.versions.get(path);
      const isKept = version !== undefined && isOrdinary(version);
      if (isKept || version === undefined) this.behind.delete(path);
      const entry = isKept ? `${version.slice(0, 6)} ${contentIdOf(version)}` : `0 ${'0'.repeat(40)}`;
      return `${entry}\t${this.prefix}${path}\0`;
    });
    const input = entries.sort().join('');
    await this.git(['update-index', '--force-write-index', '-z', '--index-info'], { input });
    await this.git(['update-index', '-q', '--refresh']);
    this.refreshedAt = Date.now();
  }

  private async readEntries(): Promise<void> {
    for (const entry of namesIn(await this.git(['ls-files', '-z', '--stage']))) {
      const [mode, id] = entry.split(' ', 2);
      this.versions.set(entry.slice(entry.indexOf('\t') + 1), `${mode}:${id}`);
    }
  }
}
