/** One Team's updates in order, numbered so that a subscriber can resume where it left off. */
import { randomUUID } from 'node:crypto';
import { EventEmitter, once } from 'node:events';
import { diffTeam, type TeamDelta, type TeamUpdate } from '@/lib/team/delta';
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
  private timer?: NodeJS.Timeout;

  constructor(private record: TeamRecord) {
    this.sent = { record, at: -Infinity };
  }

  includes(sessionId: string | undefined): boolean {
    return this.record.members.some(({ id }) => id === sessionId);
  }

  publish(record: TeamRecord): void {
    const change = diffTeam(this.record, record);
    const { patches = [], removed = [] } = change?.tasks ?? {};
    const taskIds = [...patches.map(({ id }) => id), ...removed];
    // Two revisions of one task never share a delta, which would hide the first.
    if (taskIds.some((id) => this.unsentTaskIds.has(id))) this.send();
    this.record = record;
    if (!change) return;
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
    this.closed = true;
    this.changes.emit('change');
  }

  private catchUp(): void {
    this.lastUsedAt = Date.now();
    if (this.timer) this.send();
  }

  private send(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.unsentTaskIds.clear();
    const delta = diffTeam(this.sent.record, this.record);
    this.sent = { record: this.record, at: performance.now() };
    if (!delta) return;
    this.counter += 1;
    if (this.deltas.push(delta) > KEPT_DELTAS) this.deltas.shift();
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
