/** The Lead's standing orders. A task has at most one, and a later one replaces it. */
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import * as z from 'zod';
import { FollowedRecords, type OnRecords } from './followed-records';
import { RecordFile } from './record-file';

const endingSchema = z.enum([
  'done',
  'cancelled',
  'overtaken',
  'owner-failed',
  'owner-gone',
  'task-changed',
  'refused',
  'untold',
]);
export type OrderEnding = z.infer<typeof endingSchema>;

const stamp = {
  version: z.literal(1),
  id: z.string(),
  time: z.number(),
  teamId: z.string(),
  taskId: z.string(),
};
const recordSchema = z.discriminatedUnion('type', [
  z.object({ ...stamp, type: z.literal('order'), ownerId: z.string(), revision: z.int() }),
  z.object({ ...stamp, type: z.literal('end'), how: endingSchema }),
]);
type OrderRecord = z.infer<typeof recordSchema>;

export interface StoredOrder {
  id: string;
  time: number;
  teamId: string;
  taskId: string;
  ownerId: string;
  /** The revision that the Lead saw. */
  revision: number;
  ended?: { how: OrderEnding; time: number };
}

export class Orders {
  private readonly byTeam = new Map<string, ReadonlyMap<string, StoredOrder>>();
  private readonly file: FollowedRecords<OrderRecord>;

  constructor(dataDir: string, onChange?: OnRecords) {
    this.file = new FollowedRecords(
      new RecordFile(join(dataDir, 'orders.jsonl'), recordSchema),
      { clear: () => this.byTeam.clear(), add: (record) => this.apply(record) },
      onChange,
    );
  }

  /** Takes in whatever has been stored since the last time. */
  load(): Promise<void> {
    return this.file.read();
  }

  /** By task. */
  of(teamId: string): ReadonlyMap<string, StoredOrder> | undefined {
    return this.byTeam.get(teamId);
  }

  open(teamId?: string): StoredOrder[] {
    const teams =
      teamId === undefined
        ? [...this.byTeam.values()]
        : [this.byTeam.get(teamId) ?? new Map<string, StoredOrder>()];
    return teams.flatMap((orders) => [...orders.values()].filter(({ ended }) => !ended));
  }

  give(order: Pick<StoredOrder, 'teamId' | 'taskId' | 'ownerId' | 'revision'>): Promise<void> {
    return this.file.append({ version: 1, type: 'order', id: randomUUID(), time: Date.now(), ...order });
  }

  end({ id, teamId, taskId }: StoredOrder, how: OrderEnding): Promise<void> {
    return this.file.append({ version: 1, type: 'end', id, time: Date.now(), teamId, taskId, how });
  }

  private apply(record: OrderRecord): string {
    const { id, time, teamId, taskId } = record;
    const orders = new Map(this.byTeam.get(teamId));
    const known = orders.get(taskId);
    if (record.type === 'order')
      orders.set(taskId, { id, time, teamId, taskId, ownerId: record.ownerId, revision: record.revision });
    // Two dashboards may both end one order. The first ending stands, but the Lead can clear any.
    else if (known?.id === id && (!known.ended || record.how === 'cancelled'))
      orders.set(taskId, { ...known, ended: { how: record.how, time } });
    this.byTeam.set(teamId, orders);
    return teamId;
  }
}
