/** One Team's updates in order, numbered so that a subscriber can resume where it left off. */
import { randomUUID } from 'node:crypto';
import { EventEmitter, once } from 'node:events';
import { diffTeam, type StaleTopic, type TeamDelta, type TeamUpdate } from '@/lib/team/delta';
import { deriveTeam } from '@/lib/team/derive';
import type { TeamRecord } from '@/lib/team/model';

export interface NumberedUpdate {
  /** An epoch and a counter. Several logs and presence feed one stream, so no log's seq would do. */
  id: string;
  data: TeamUpdate;
}

export const KEPT_DELTAS = 512;
/** Sending costs far more than a change does, so under a crowd the changes of a short while go out as one delta. */
const GAP_MS = { perSubscriber: 2, most: 200 };
/** How long stale topics wait for a change of the board to go out with. */
const STALE_WAIT_MS = 100;

export class TeamFeed {
  subscribers = 0;
  lastUsedAt = Date.now();
  private readonly epoch = randomUUID().slice(0, 8);
  private readonly changes = new EventEmitter().setMaxListeners(0);
  private readonly deltas: TeamDelta[] = [];
  private counter = 0;
  private closed = false;
  private sent: { record: TeamRecord; at: number };
  private readonly unsentTaskIds = new Set<string>();
  private readonly unsentTopics = new Set<StaleTopic>();
  private timer?: NodeJS.Timeout;
  private staleTimer?: NodeJS.Timeout;

  constructor(public record: TeamRecord) {
    this.sent = { record, at: -Infinity };
  }

  markStale(topics: StaleTopic[]): void {
    for (const topic of topics) this.unsentTopics.add(topic);
    if (topics.length > 0) this.staleTimer ??= setTimeout(() => this.send(), STALE_WAIT_MS);
  }

  publish(record: TeamRecord): void {
    const change = diffTeam(this.record, record);
    const { patches = [], removed = [] } = change?.tasks ?? {};
    const taskIds = [...patches.map(({ id }) => id), ...removed];
    // Two revisions of one task never share a delta, which would hide the first.
    if (taskIds.some((id) => this.unsentTaskIds.has(id))) this.send();
    this.record = record;
    if (!change) return;
    // An audit rests on the warnings and on who is running, too.
    this.unsentTopics.add('audit');
    for (const id of taskIds) this.unsentTaskIds.add(id);
    const gap = Math.min(this.subscribers * GAP_MS.perSubscriber, GAP_MS.most);
    const wait = this.sent.at + gap - performance.now();
    if (wait > 0) this.timer ??= setTimeout(() => this.send(), wait);
    else this.send();
  }

  /** The Team with nothing derived, and the id to go on from. Overlaps can make a snapshot many times its size. */
  current(): { id: string; record: TeamRecord } {
    this.catchUp();
    return { id: this.idOf(this.counter), record: this.record };
  }

  /** The deltas after `lastEventId`, or a snapshot if that id is unknown or too far back. */
  since(lastEventId?: string | null): NumberedUpdate[] {
    this.catchUp();
    return this.sentSince(lastEventId);
  }

  /** Subscribers pull from the shared history, so a slow one holds no queue of its own. */
  async *follow(
    lastEventId: string | null | undefined,
    signal?: AbortSignal,
  ): AsyncGenerator<NumberedUpdate> {
    this.catchUp();
    this.subscribers += 1;
    try {
      for (let position = lastEventId; !this.closed && !signal?.aborted;) {
        const [next] = this.sentSince(position);
        if (next) {
          position = next.id;
          yield next;
        } else {
          await once(this.changes, 'change', { signal }).catch(() => undefined);
        }
      }
    } finally {
      this.subscribers -= 1;
      this.lastUsedAt = Date.now();
    }
  }

  close(): void {
    clearTimeout(this.timer);
    clearTimeout(this.staleTimer);
    this.closed = true;
    this.changes.emit('change');
  }

  private catchUp(): void {
    this.lastUsedAt = Date.now();
    if (this.timer ?? this.staleTimer) this.send();
  }

  private send(): void {
    clearTimeout(this.timer);
    clearTimeout(this.staleTimer);
    this.timer = this.staleTimer = undefined;
    const delta = diffTeam(this.sent.record, this.record);
    const stale = this.unsentTopics.size > 0 ? [...this.unsentTopics] : undefined;
    this.unsentTaskIds.clear();
    this.unsentTopics.clear();
    this.sent = { record: this.record, at: performance.now() };
    if (!delta && !stale) return;
    this.counter += 1;
    if (this.deltas.push({ type: 'delta', ...delta, stale }) > KEPT_DELTAS) this.deltas.shift();
    this.changes.emit('change');
  }

  private sentSince(lastEventId?: string | null): NumberedUpdate[] {
    const [, epoch, seen] = /^(\w+)\.(\d+)$/.exec(lastEventId ?? '') ?? [];
    const behind = this.counter - Number(seen);
    if (epoch !== this.epoch || behind < 0 || behind > this.deltas.length) {
      return [
        { id: this.idOf(this.counter), data: { type: 'snapshot', team: deriveTeam(this.sent.record) } },
      ];
    }
    return this.deltas
      .slice(this.deltas.length - behind)
      .map((data, index) => ({ id: this.idOf(Number(seen) + index + 1), data }));
  }

  private idOf(counter: number): string {
    return `${this.epoch}.${counter}`;
  }
}
