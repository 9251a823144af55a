/** One folder that is watched: a workspace, a repository inside it, or a worktree. */
import { createHash, randomBytes } from 'node:crypto';
import { existsSync, statSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join, relative, sep } from 'node:path';
import * as z from 'zod/mini';
import { RECORDING_LIMITS, type FileVersion } from '@/lib/recording';
import { FileIndex } from './file-index';
import { Gap } from './gap';
import { isInside, namesIn, ownGit, type Environment, type Git } from './git';
import { readFiles, REPOSITORY, smallFilesAmong, UNREADABLE } from './read-files';
import { EMPTY_REFLOG, readReflog, type HeadChange, type ReflogPosition } from './reflog';
import { findRepository, textOf, worktreesOf, type Repository } from './repository';
import type { TeamStore } from './store';

export interface Place {
  /** A real path. */
  folder: string;
  /** Leads from the workspace to a repository inside it. */
  prefix: string;
  worktree?: string;
  /** It has appeared since the last look at the folder above it. */
  isNew?: boolean;
}

export interface Difference {
  path: string;
  before?: FileVersion;
  after?: FileVersion;
  /** Missing past the limits of one snapshot. */
  content?: Buffer;
  nowIgnored?: true;
  /** It was there before, and only the ignore rules have changed. */
  wasIgnored?: true;
}

export interface Look {
  differences: Difference[];
  headChanges: HeadChange[];
  reflog?: ReflogPosition;
}

/** With no repository there may be no ignore rules, and nobody's work is in these. */
const INSTALLED = ['node_modules/', '.venv/', '__pycache__/'];

/** A file's times come from a coarser clock than ours. */
const CLOCK_SLACK_MS = 20;

const isOfRules = ({ path }: Difference): boolean => /(?:^|\/)\.gitignore$/.test(path);

const stateSchema = z.object({
  top: z.string(),
  secret: z.string(),
  lookedAt: z.number(),
  privatePaths: z.array(z.string()),
  reflog: z.optional(z.object({ stamp: z.string(), lastLine: z.string(), merging: z.optional(z.string()) })),
  behind: z.array(z.tuple([z.string(), z.nullable(z.string())])),
});

export class Checkout {
  /** Missing until a first look has been accepted, which is only something to compare the next one with. */
  lookedAt?: number;
  /** Keeps the id of a private file from confirming a guess at its content. */
  secret = randomBytes(32).toString('base64');
  /** Those whose content is never kept. */
  privatePaths = new Set<string>();
  repository?: Repository;
  git!: Git;
  index!: FileIndex;
  private reflog?: ReflogPosition;
  private readonly gitDir: string;

  private constructor(
    readonly place: Place,
    private readonly workspace: string,
    private readonly store: TeamStore,
  ) {
    this.gitDir = join(
      store.workFolder,
      createHash('sha256').update(place.folder).digest('hex').slice(0, 16),
    );
  }

  static async open(place: Place, workspace: string, store: TeamStore): Promise<Checkout> {
    const checkout = new Checkout(place, workspace, store);
    await checkout.setUp(await findRepository(place.folder, workspace));
    // A repository that ignores the whole workspace is not the workspace's own.
    if (await checkout.isIgnored()) await checkout.setUp(undefined);
    await checkout.resume().catch(async () => {
      await checkout.forget();
      await checkout.setUp(checkout.repository);
      if (place.isNew) await checkout.startEmptyUnlessCloned();
    });
    return checkout;
  }

  /** The paths of the repositories inside it. */
  nestedAfter({ differences }: Look): string[] {
    const versions = new Map([...this.index.behind].map((path) => [path, this.index.versions.get(path)]));
    for (const { path, after } of differences) versions.set(path, after);
    return [...versions].flatMap(([path, version]) => (version === `${REPOSITORY}:` ? path : []));
  }

  async look(): Promise<Look> {
    const { place, index, lookedAt } = this;
    // Without its index, git would call every file new and none deleted.
    if (lookedAt !== undefined && !existsSync(join(this.gitDir, 'index')))
      throw new Error('The index is gone.');
    const hadRepository = this.repository !== undefined;
    await this.noticeNewRepository();
    // One asks about each file and the other walks the folders, so they gain by running side by side.
    const listed = new Set((await Promise.all([this.list(['--modified']), this.list(['--others'])])).flat());
    const { position, changes = [] } = this.repository ? await readReflog(this.repository, this.reflog) : {};
    const forced = new Set(position === this.reflog ? [] : await this.trackedThoughIgnored());
    for (const path of forced) listed.add(path);
    if (listed.size > RECORDING_LIMITS.files || index.versions.size > RECORDING_LIMITS.files)
      throw new Gap('too-large');

    const differences: Difference[] = [];
    const older = new Set<string>();
    let room = lookedAt === undefined ? 0 : RECORDING_LIMITS.keptBytes;
    const compare = (path: string, after?: FileVersion, content?: Buffer): void => {
      const before = index.versions.get(path);
      if (before === after) return;
      room -= content?.length ?? 0;
      differences.push({ path, before, after, content: room >= 0 ? content : undefined });
    };
    const nested = await this.repositoriesAmong(listed);
    for (const path of nested) compare(path, `${REPOSITORY}:`);
    // A workspace can hold dsh's home, and this very store with it.
    const isWanted = (path: string): boolean =>
      !path.endsWith('/') && !nested.includes(path) && !this.isInHome(path);
    if (lookedAt === undefined) {
      await index.fill(await smallFilesAmong(place.folder, [...listed].filter(isWanted)));
      for (const path of index.versions.keys()) listed.delete(path);
    }
    await readFiles(
      place.folder,
      [...new Set([...listed, ...index.behind])].filter(isWanted),
      (path, file) => {
        const isGone = file.version === `${UNREADABLE}:` && !listed.has(path);
        compare(path, isGone ? undefined : file.version, file.content);
        if ((file.changedAt ?? Infinity) < (lookedAt ?? 0) - CLOCK_SLACK_MS) older.add(path);
      },
    );
    const hasNewRules = hadRepository !== (this.repository !== undefined) || differences.some(isOfRules);
    // The files of a folder that was moved are old too.
    const moved = new Set(differences.flatMap(({ before, after }) => (after ? [] : before)));
    for (const one of differences.filter(
      ({ path, before, after }) => !before && older.has(path) && !moved.has(after),
    ))
      if (hasNewRules || forced.has(one.path)) one.wasIgnored = true;
    return { differences, headChanges: changes, reflog: position };
  }

  /** The files that changed ignore rules have just taken out of the work. */
  async newlyIgnored({ differences }: Look): Promise<Difference[]> {
    if (this.lookedAt === undefined || !differences.some(isOfRules)) return [];
    await this.index.catchUp();
    const tracked = new Set([...(await this.trackedThoughIgnored()), ...differences.map(({ path }) => path)]);
    return (await this.list(['--cached', '--ignored']))
      .filter((path) => !tracked.has(path))
      .map((path) => ({ path, before: this.index.versions.get(path), nowIgnored: true }));
  }

  /** Makes a look the one that the next is compared with. */
  async accept({ differences, reflog }: Look, time: number): Promise<void> {
    const { index, secret } = this;
    const isFirst = this.lookedAt === undefined;
    const isSame = !isFirst && differences.length === 0 && reflog === this.reflog;
    for (const { path, after } of differences) index.set(path, after);
    [this.lookedAt, this.reflog] = [time, reflog];
    await (isFirst || differences.some(({ nowIgnored }) => nowIgnored)
      ? index.catchUp()
      : index.catchUpIfDue());
    if (isSame) return;
    const behind = [...index.behind].map((path) => [path, index.versions.get(path) ?? null]);
    const state = {
      top: this.top,
      secret,
      lookedAt: time,
      reflog,
      behind,
      privatePaths: [...this.privatePaths],
    };
    await this.store.replace(join(this.gitDir, 'state.json'), JSON.stringify(state));
  }

  /** Without those in ignored folders. */
  async ignoredFiles(): Promise<string[]> {
    return (await this.list(['--others', '--ignored', '--directory'])).filter((path) => !path.endsWith('/'));
  }

  forget(): Promise<void> {
    return rm(this.gitDir, { recursive: true, force: true });
  }

  private get top(): string {
    return this.repository?.top ?? this.place.folder;
  }

  private async setUp(repository?: Repository): Promise<void> {
    const { gitDir, workspace, place } = this;
    this.repository = repository;
    const objects = repository && join(repository.commonDir, 'objects');
    this.git = await ownGit({ gitDir, folder: place.folder, workTree: this.top, workspace, objects });
    const way = relative(this.top, place.folder).replaceAll(sep, '/');
    this.index = new FileIndex(this.git, way && `${way}/`);
  }

  private async resume(): Promise<void> {
    const state = stateSchema.parse(JSON.parse(await textOf(join(this.gitDir, 'state.json'))));
    if (state.top !== this.top) throw new Error('The index is of another work tree.');
    // dsh lets only one process load a Team's Lead, so a lock here was left by one that was killed.
    await rm(join(this.gitDir, 'index.lock'), { force: true });
    await this.index.load(this.gitDir, state.behind);
    [this.secret, this.lookedAt, this.reflog] = [state.secret, state.lookedAt, state.reflog];
    this.privatePaths = new Set(state.privatePaths);
  }

  /** All that a project generator puts into a new repository is work, and nothing in a clone is. */
  private async startEmptyUnlessCloned(): Promise<void> {
    if (!this.repository || (await textOf(join(this.repository.commonDir, 'config'))).includes('[remote '))
      return;
    await this.index.catchUp();
    [this.lookedAt, this.reflog] = [Date.now(), EMPTY_REFLOG];
  }

  private async noticeNewRepository(): Promise<void> {
    const { place, index } = this;
    if (this.repository || !existsSync(join(place.folder, '.git'))) return;
    const repository = await findRepository(place.folder, this.workspace);
    if (repository?.top !== place.folder) return;
    await this.setUp(repository);
    [this.index, this.reflog] = [index, this.lookedAt === undefined ? undefined : EMPTY_REFLOG];
  }

  private async isIgnored(): Promise<boolean> {
    if (this.top === this.place.folder) return false;
    const settings = (this.repository?.excludeFiles ?? []).map((file) => `core.excludesFile=${file}`);
    const answers = settings.map((setting) =>
      this.git(['-c', setting, 'check-ignore', '--no-index', '--quiet', this.place.folder]),
    );
    return (await Promise.allSettled(answers)).some(({ status }) => status === 'fulfilled');
  }

  private async list(kinds: string[], env?: Environment): Promise<string[]> {
    const rules =
      this.repository?.excludeFiles
        .filter((file) => statSync(file, { throwIfNoEntry: false })?.isFile())
        .map((file) => `--exclude-from=${file}`) ?? INSTALLED.map((name) => `--exclude=${name}`);
    const args = ['ls-files', '-z', ...kinds, '--exclude-per-directory=.gitignore', ...rules];
    return namesIn(await this.git(args, { env }));
  }

  private trackedThoughIgnored(): Promise<string[]> {
    if (!this.repository) return Promise.resolve([]);
    const env = { GIT_INDEX_FILE: join(this.repository.gitDir, 'index') };
    return this.list(['--cached', '--ignored'], env).catch(() => []);
  }

  /** Git lists a repository inside another as a folder. A worktree is watched only once a member uses it. */
  private async repositoriesAmong(listed: Set<string>): Promise<string[]> {
    const folders = [...listed].filter((path) => path.endsWith('/')).map((path) => path.slice(0, -1));
    const worktrees = this.repository && folders.length > 0 ? await worktreesOf(this.repository) : [];
    return folders.filter(
      (path) => !worktrees.includes(join(this.place.folder, path)) && !this.isInHome(path),
    );
  }

  private isInHome(path: string): boolean {
    const { folder } = this.place;
    return this.store.homeIsIn(folder) && isInside(join(folder, path), this.store.realHome);
  }
}
