/** The logs of one source, kept current by its bridges, by a file watcher and by a periodic scan. */
import { basename, dirname, join, sep } from 'node:path';
import PQueue from 'p-queue';
import { clamp, isDeepEqual } from 'remeda';
import { causeOf, worded } from '@/lib/i18n/translate';
import type { SessionState } from '@/lib/session/fold';
import type { Warning } from '@/lib/team/model';
import { HomeBridges, type Reach } from '@/server/bridge/home-bridges';
import { coalesce } from '@/lib/coalesce';
import { isProjectFolderName } from '@/server/logs/log-names';
import type { LogReader } from '@/server/logs/reader';
import type { FoundLog } from '@/server/logs/location';
import { repeat } from '@/server/repeat';
import { FolderWatcher } from './folder-watcher';
import { FollowedLog } from './followed-log';
import { readArchivedIds, storedLog } from './home-storage';
import { isWithin, type SourceSpec } from './source-spec';

export interface SourceListener {
  onLog: (log: FollowedLog, before?: SessionState) => void;
  onPresence: () => void;
  onArchive: () => void;
  onRecorded: (teamId: string) => void;
  onScanned: () => void;
}

const BRIDGE_POLL_MS = 500;
/** A large home is scanned less often. Its size decides, because a busy machine makes any scan look slow. */
const SCAN_PAUSE_MS = { min: 2000, max: 180_000, perFolder: 25 };
const PARALLEL_READS = 4;
/** Older sessions get no watch of their own. If one wakes, the bridge or the next scan says so. */
const WATCH_FOR_MS = 24 * 60 * 60 * 1000;

export class Source {
  readonly logs = new Map<string, FollowedLog>();
  readonly bridges?: HomeBridges;
  archivedIds: ReadonlySet<string> = new Set();
  sqliteStore?: string;
  /** About paths that could not be searched, from the last full scan. */
  warnings: Warning[] = [];
  /** How many of `logs` still wait for their first read. */
  unread = 0;
  private readonly logBySession = new Map<string, FollowedLog | undefined>();
  private readonly reads = new PQueue({ concurrency: PARALLEL_READS });
  private readonly listings = new PQueue({ concurrency: 1 });
  private readonly changedFolders = new Set<string>();
  private readonly stopped = new AbortController();
  private folderCount = 0;
  private watcher?: FolderWatcher;
  private firstListing?: Promise<void>;
  private onListed?: () => void;
  /** The logs of boards on screen, by key, with how many boards each is in. */
  private readonly onScreen = new Map<string, number>();

  constructor(
    readonly spec: SourceSpec,
    private readonly reader: LogReader,
    private readonly listener: SourceListener,
  ) {
    if (!spec.home || spec.dropped) return;
    this.bridges = new HomeBridges(spec.home, {
      onPresence: listener.onPresence,
      onRecorded: listener.onRecorded,
      onLogChanged: (sessionId) => this.refreshSession(sessionId),
    });
  }

  get hasBridge(): boolean {
    return (this.bridges?.connected.length ?? 0) > 0;
  }

  get scanPauseMs(): number {
    const { perFolder, ...limits } = SCAN_PAUSE_MS;
    // A session in dsh's database has no folder, and costs as much to list.
    return clamp(Math.max(this.folderCount, this.logs.size) * perFolder, limits);
  }

  reach(leadId: string): Reach {
    const reach = this.bridges?.reach(leadId) ?? { contact: { state: 'copy' } };
    // dsh lets no agent of an archived session run.
    return this.archivedIds.has(leadId)
      ? { ...reach, contact: { ...reach.contact, canResume: undefined } }
      : reach;
  }

  /** Reads everything once. With `follow`, it then keeps up with changes until `close`. */
  async start(follow: boolean): Promise<void> {
    const { bridges, stopped } = this;
    this.firstListing = new Promise((resolve) => (this.onListed = resolve));
    if (follow) this.watcher = new FolderWatcher((folder, name) => this.onFolderEvent(folder, name));
    await bridges?.discover();
    await this.scan().finally(this.onListed);
    if (!follow) return;
    repeat(this.scan, () => this.scanPauseMs, stopped.signal);
    if (bridges)
      repeat(
        () => bridges.discover(),
        () => BRIDGE_POLL_MS,
        stopped.signal,
      );
  }

  /** A scan that also waits for the new logs that the watcher has begun to read. */
  async catchUp(): Promise<void> {
    await this.scan();
    await this.reads.onIdle();
  }

  /** Reads these sessions' logs before their turn. Only dsh's folder names tell which they are. */
  async readAhead(sessionIds: string[]): Promise<void> {
    await this.firstListing;
    const logs = [...this.logs.values()].filter(
      ({ state, found }) => !state && sessionIds.some((id) => found.key.endsWith(sep + id)),
    );
    await Promise.all(logs.map((log) => log.refresh()));
  }

  /**
   * Watches a log however old it is, because a scan of a large home is too rare for a board on screen. Returns a
   * function that ends this. The next scan then lets go of an old log's folder.
   */
  watchClosely(log: FollowedLog): () => void {
    const { key, location } = log.found;
    this.onScreen.set(key, (this.onScreen.get(key) ?? 0) + 1);
    this.poll(log);
    if (location.kind === 'file' && location.path !== key && this.watcher?.add(key)) this.queueFolder(key);
    return () => {
      const boards = (this.onScreen.get(key) ?? 0) - 1;
      if (boards > 0) return void this.onScreen.set(key, boards);
      this.onScreen.delete(key);
      this.watcher?.stopPolling(key);
    };
  }

  /** A Lead's log holds the board, which must move even if the watch fails or the file is in no session's folder. */
  private poll(log: FollowedLog): void {
    const { key, location } = log.found;
    if (this.onScreen.has(key) && location.kind === 'file' && log.state?.header.parentId === undefined)
      this.watcher?.poll(key, location.path, () => void log.refresh());
  }

  close(): void {
    this.stopped.abort();
    this.bridges?.close();
    this.watcher?.close();
    this.watcher = undefined;
  }

  readonly readArchive: () => Promise<void> = coalesce(async () => {
    const { home } = this.spec;
    const before = this.archivedIds;
    if (home) this.archivedIds = await readArchivedIds(home);
    if (!isDeepEqual([...before], [...this.archivedIds])) this.listener.onArchive();
  });

  /** Lists the whole source, and reads what has changed. */
  readonly scan: () => Promise<void> = coalesce(async () => {
    await this.readArchive();
    await this.scanPath(this.spec.root);
    await this.scanStore();
    this.listener.onScanned();
  });

  private async scanPath(path: string): Promise<void> {
    // Listings take turns, so that an old one never undoes a newer one. The reads that they start need not.
    const reads = await this.listings.add(() => this.list(path), { throwOnTimeout: true });
    await Promise.all(reads);
  }

  private async list(path: string): Promise<Promise<void>[]> {
    const isRoot = path === this.spec.root;
    const looseFiles = isRoot && !this.spec.home && !this.spec.focus;
    const displayName = this.spec.dropped ? this.spec.name : undefined;
    const { logs, folders, warnings, sqliteStore } = await this.reader.discoverLogs(path, {
      looseFiles,
      displayName,
    });
    const current = logs.filter((found) => !this.logs.get(found.key)?.supersedes(found));
    const reads = this.track(current);
    const keys = new Set(current.map(({ key }) => key));
    const isUnreadable = (key: string): boolean =>
      warnings.some((warning) => isWithin(key, warning.path ?? ''));
    for (const [key, log] of this.logs) {
      if (log.vanished || keys.has(key) || !isWithin(key, path) || isUnreadable(key)) continue;
      log.vanished = true;
      this.listener.onLog(log);
    }

    const cold = new Set(
      logs.filter((log) => Date.now() - log.modifiedAt > WATCH_FOR_MS).map(({ key }) => key),
    );
    const watched = new Set(folders.filter((folder) => !cold.has(folder) || this.onScreen.has(folder)));
    if (isRoot) {
      this.warnings = warnings;
      this.folderCount = folders.length;
      this.sqliteStore = sqliteStore;
      this.watcher?.keepOnly(watched);
      this.onListed?.();
    }
    // Whatever was written between the listing and the start of a watch would otherwise go unseen.
    for (const folder of watched) if (this.watcher?.add(folder)) this.queueFolder(folder);
    return reads;
  }

  private async scanStore(): Promise<void> {
    const { sqliteStore: store } = this;
    const bridge = this.bridges?.connected[0];
    if (!store || !bridge) return;
    try {
      const sessions = await bridge.listSessions();
      await Promise.all(
        this.track(
          sessions.map(({ id, revision, createdAt }) => storedLog(store, bridge, id, revision, createdAt)),
        ),
      );
    } catch (error) {
      const words = worded(
        '{path} could not be listed through the bridge ({cause}). What was read before is shown.',
        { path: store, cause: causeOf(error) },
      );
      this.warnings = [...this.warnings, { code: 'STORE_SQLITE', ...words, path: store }];
    }
  }

  /** Starts a read of each log that is new or has changed, the newest first. */
  private track(logs: FoundLog[]): Promise<void>[] {
    return logs
      .filter((found) => {
        const known = this.logs.get(found.key);
        return !known || known.vanished || known.found.stamp !== found.stamp;
      })
      .sort((a, b) => b.modifiedAt - a.modifiedAt)
      .map((found) => {
        const known = this.logs.get(found.key);
        if (!known) {
          const log = new FollowedLog(found, this.reader, this.onLog);
          this.logs.set(found.key, log);
          this.unread += 1;
          return this.reads
            .add(log.refresh, { priority: found.modifiedAt })
            .finally(() => (this.unread -= 1));
        }
        return known.moveTo(found);
      });
  }

  private readonly onLog = (log: FollowedLog, before?: SessionState): void => {
    if (log.state && log.found.location.kind === 'file') this.logBySession.set(log.state.header.id, log);
    // It may have moved to a file of a higher format.
    this.poll(log);
    this.listener.onLog(log, before);
  };

  private refreshSession(sessionId: string): void {
    const { sqliteStore: store } = this;
    const connected = this.bridges?.connected ?? [];
    const bridge = connected.find(({ agents }) => agents.has(sessionId)) ?? connected[0];
    if (store && bridge) {
      void Promise.all(
        this.track([storedLog(store, bridge, sessionId, `changed:${performance.now()}`, Date.now())]),
      );
      return;
    }
    const log = this.logBySession.get(sessionId);
    // One scan for a new session, and no more: a profile can keep its logs somewhere else altogether.
    if (!this.logBySession.has(sessionId)) {
      // A scan would wait for the one that is still reading.
      if (this.unread > 0) this.queueFolder(this.spec.root);
      else void this.scan();
    }
    this.logBySession.set(sessionId, log);
    void log?.refresh();
  }

  private onFolderEvent(folder: string, name: string | null): void {
    const log = this.logs.get(folder);
    if (log && name === basename(log.found.path)) return void log.refresh();
    // A project folder can hold thousands of sessions, so only the one that changed is listed.
    this.queueFolder(name && isProjectFolderName(basename(folder)) ? join(folder, name) : folder);
  }

  private queueFolder(folder: string): void {
    this.changedFolders.add(folder);
    void this.scanChangedFolders();
  }

  private readonly scanChangedFolders: () => Promise<void> = coalesce(async () => {
    // The listing that queued these may still be adding more.
    await this.listings.onIdle();
    const folders = new Set(this.changedFolders);
    this.changedFolders.clear();
    for (const folder of folders) if (!folders.has(dirname(folder))) void this.scanPath(folder);
    await this.listings.onIdle();
  });
}
