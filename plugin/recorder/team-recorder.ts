/** Takes one Team's snapshots in turn, and notes which calls ran between each two. */
import type { CallRef, GapCause, Snapshot } from '@/lib/recording';
import { gapCauseOf } from './gap';
import { keepLook } from './keep-look';
import type { TeamStore } from './store';
import { WorkspaceWatch } from './workspace-watch';

/** Of the time for which a call may be held, the rest is left for the snapshot after it. */
const SHARE_BEFORE = 0.7;
/** A workspace that is too large would cost as much to refuse at each call. */
const PAUSE_MS = 60_000;

type Running = Snapshot['calls'][number];

export interface WatchedCall extends CallRef {
  /** The folder that it runs in. */
  cwd: string;
  /** Its command or its path, in which it may name a worktree. */
  text: string;
  /** What a file tool is to write. */
  content?: string;
}

/** Ends the watch on a call. With a job's name, the call counts as running until `endJobs`. */
export type EndCall = (job?: string) => Promise<void>;

export class TeamRecorder {
  private readonly watch: WorkspaceWatch;
  private readonly running = new Set<Running>();
  /** Those that have run at any time since the last good snapshot began. */
  private recent = new Set<Running>();
  private readonly jobs = new Map<Running, string>();
  /** A quick job can end before its call does. */
  private readonly said = new WeakMap<Running, { text: string; endedJobs: string[] }>();
  private queue = Promise.resolve();
  /** Resolves once the files have been read, to whether they could be. It has not begun yet. */
  private nextLook?: Promise<boolean>;
  private busySince?: number;
  private failures = 0;
  private pausedUntil = 0;
  private lastGap?: GapCause;
  /** A gap of which the disk would take no word. */
  private untoldGap?: GapCause;

  constructor(
    workspace: string,
    private readonly store: TeamStore,
    private readonly onRecorded: () => void,
  ) {
    this.watch = new WorkspaceWatch(workspace, store);
  }

  get isIdle(): boolean {
    return this.running.size === 0 && this.busySince === undefined && !this.nextLook;
  }

  /** Resolves once all that was asked for so far is on disk. */
  settled(): Promise<void> {
    return this.queue;
  }

  async beginCall({ log, seq, cwd, text, content = '' }: WatchedCall, holdMs: number): Promise<EndCall> {
    const started = performance.now();
    const { failures, watch } = this;
    watch.mention(`${cwd} ${text}`);
    // There is no use in waiting behind work that has already taken far longer than any call may.
    const isStuck = started - (this.busySince ?? started) > 3 * holdMs;
    const sawBefore = await this.snapshotWithin(isStuck ? 0 : SHARE_BEFORE * holdMs);
    const held = performance.now() - started;
    const [call, worktrees, isCovered] = [{ log, seq }, watch.worktrees, watch.covers(cwd)];
    this.start(call);
    const said = { text: `${text}\n${content}`, endedJobs: [] as string[] };
    this.said.set(call, said);

    return async (job) => {
      this.running.delete(call);
      if (job !== undefined && !said.endedJobs.includes(job))
        this.jobs.set(this.start({ log, seq, asJob: true }), job);
      // It may have made the worktree that it names.
      watch.mention(text);
      const sawAfter = await this.snapshotWithin(sawBefore ? holdMs - held : 0);
      this.enqueue(async () => {
        if (this.failures > failures || Date.now() < this.pausedUntil || !isCovered) return;
        // What the rest of its line did in a new worktree is part of the first look at that.
        if (watch.worktrees.length > worktrees.length && /worktree add[^]*[;&|\n]/.test(text))
          return this.storeGap('new-worktree');
        if (!sawBefore || !sawAfter) return this.storeGap('late');
        await this.store.append({
          version: 1,
          type: 'call',
          ...call,
          ...(worktrees.length > 0 && { worktrees }),
        });
        if (this.untoldGap) await this.storeGap(this.untoldGap);
        this.lastGap = undefined;
        this.onRecorded();
      });
    };
  }

  /** With no `job`, all of that agent's. */
  endJobs(log: string, job?: string): void {
    for (const call of this.running) if (call.log === log && job) this.said.get(call)?.endedJobs.push(job);
    const ended = [...this.jobs].filter(([call, name]) => call.log === log && (job ?? name) === name);
    for (const [call] of ended) {
      this.jobs.delete(call);
      this.running.delete(call);
    }
    if (ended.length > 0) void this.snapshot();
  }

  /** Whoever asks before it begins shares it. It never rejects. */
  snapshot(): Promise<boolean> {
    if (Date.now() < this.pausedUntil) return Promise.resolve(false);
    return (this.nextLook ??= new Promise((onRead) => this.enqueue(() => this.take(onRead))));
  }

  noteGap(cause: GapCause): void {
    this.enqueue(() => this.storeGap(cause));
  }

  private start(call: Running): Running {
    this.running.add(call);
    this.recent.add(call);
    return call;
  }

  private snapshotWithin(ms: number): Promise<boolean> {
    const read = this.snapshot();
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, ms, false);
      void read.then(resolve).finally(() => clearTimeout(timer));
    });
  }

  private enqueue(work: () => Promise<void>): void {
    this.queue = this.queue.then(async () => {
      this.busySince = performance.now();
      await work()
        .catch((error: unknown) => this.fail(gapCauseOf(error)))
        .catch(() => undefined);
      this.busySince = undefined;
    });
  }

  private async take(onRead: (couldRead: boolean) => void): Promise<void> {
    const { watch, store, recent: earlier } = this;
    const startedAt = Date.now();
    this.nextLook = undefined;
    this.recent = new Set(this.running);
    try {
      const looks = await watch.look();
      const [calls, to] = [[...new Set([...earlier, ...this.recent])], Date.now()];
      // What is left needs only what has been read, so no call waits for it. A first look has yet to copy files.
      if ([...looks.keys()].every(({ lookedAt }) => lookedAt !== undefined)) onRead(true);

      const from = Math.min(startedAt, ...[...looks.keys()].flatMap(({ lookedAt }) => lookedAt ?? []));
      const snapshot: Snapshot = { version: 1, type: 'snapshot', from, to, calls, files: [], git: [] };
      const claimants = calls.map((call) => ({ ...call, text: this.said.get(call)?.text ?? '' }));
      for (const [checkout, look] of looks) {
        look.differences = look.differences.concat(
          await watch.guard(checkout, () => checkout.newlyIgnored(look)),
        );
        const { files, git } = await keepLook(checkout, look, store, claimants);
        [snapshot.files, snapshot.git] = [snapshot.files.concat(files), snapshot.git.concat(git)];
      }
      if (snapshot.files.length + snapshot.git.length > 0) {
        await store.append(snapshot);
        this.onRecorded();
      }
      for (const [checkout, look] of looks)
        await watch.guard(checkout, () => checkout.accept(look, startedAt));
      onRead(true);
    } catch (error) {
      // What they changed will be found by a later snapshot.
      for (const call of earlier) this.recent.add(call);
      onRead(false);
      throw error;
    }
  }

  private fail(cause: GapCause): Promise<void> {
    this.failures += 1;
    if (cause === 'too-large') this.pausedUntil = Date.now() + PAUSE_MS;
    return this.storeGap(cause);
  }

  private async storeGap(cause: GapCause): Promise<void> {
    if (cause === this.lastGap) return;
    this.untoldGap = cause;
    await this.store.append({ version: 1, type: 'gap', cause, time: Date.now() });
    [this.lastGap, this.untoldGap] = [cause, undefined];
    this.onRecorded();
  }
}
