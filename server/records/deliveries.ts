/**
 * What has been sent to each webhook. Attempts are numbered, and of two with one number the first in the file counts,
 * so dashboards that share the file need no lock. It holds no address and no text.
 */
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import * as z from 'zod';
import { FAILURE_KINDS, type DeliveryFailure } from '@/lib/webhooks';
import { FollowedRecords } from './followed-records';
import { RecordFile } from './record-file';

const stamp = { version: z.literal(1), webhookId: z.string(), time: z.number() };
const itemIds = z.array(z.string());
const recordSchema = z.discriminatedUnion('type', [
  z.object({ ...stamp, type: z.literal('passed'), itemIds }),
  z.object({
    ...stamp,
    type: z.literal('attempt'),
    id: z.string(),
    number: z.number(),
    messageId: z.string(),
    itemIds,
  }),
  z.object({
    ...stamp,
    type: z.literal('outcome'),
    id: z.string(),
    failure: z.object({ kind: z.enum(FAILURE_KINDS), code: z.string().optional() }).optional(),
    pauseMs: z.number().optional(),
  }),
]);
type DeliveryRecord = z.infer<typeof recordSchema>;
type Attempt = Extract<DeliveryRecord, { type: 'attempt' }>;

export interface Outcome {
  failure?: DeliveryFailure;
  /** How long the service has asked to be left alone. */
  pauseMs?: number;
}

/** A message that was tried and is not known to have arrived. */
export interface Unsent {
  messageId: string;
  itemIds: string[];
  tries: number;
  triedAt: number;
  failure?: DeliveryFailure;
}

export interface History {
  /** The items that have been sent, or that already stood when the webhook was added. */
  done: Set<string>;
  unsent: Map<string, Unsent>;
  attempt?: Attempt;
  outcome?: Outcome & { id: string; time: number };
}

export class Deliveries {
  private readonly histories = new Map<string, History>();
  private readonly file: FollowedRecords<DeliveryRecord>;

  constructor(dataDir: string) {
    this.file = new FollowedRecords(new RecordFile(join(dataDir, 'alerts.jsonl'), recordSchema), {
      clear: () => this.histories.clear(),
      add: (record) => apply(this.of(record.webhookId), record),
    });
  }

  /** Takes in whatever has been stored since the last time. */
  load(): Promise<void> {
    return this.file.read();
  }

  of(webhookId: string): History {
    const history = this.histories.get(webhookId) ?? { done: new Set(), unsent: new Map() };
    this.histories.set(webhookId, history);
    return history;
  }

  pass(webhookId: string, itemIds: string[]): Promise<void> {
    return this.file.append({ version: 1, type: 'passed', webhookId, time: Date.now(), itemIds });
  }

  /** Returns the attempt's id, or nothing if another has taken that number. A test has no items. */
  async begin(
    webhookId: string,
    attempt: Pick<Attempt, 'number' | 'messageId' | 'itemIds'>,
  ): Promise<string | undefined> {
    const id = randomUUID();
    await this.file.append({ version: 1, type: 'attempt', webhookId, time: Date.now(), id, ...attempt });
    return this.of(webhookId).attempt?.id === id ? id : undefined;
  }

  finish(webhookId: string, id: string, outcome: Outcome): Promise<void> {
    return this.file.append({ version: 1, type: 'outcome', webhookId, time: Date.now(), id, ...outcome });
  }
}

export function nextNumber({ attempt }: History): number {
  return (attempt?.number ?? 0) + 1;
}

function apply(history: History, record: DeliveryRecord): void {
  const { done, unsent, attempt } = history;
  if (record.type === 'passed') return record.itemIds.forEach((id) => done.add(id));
  if (record.type === 'attempt') {
    if (record.number < nextNumber(history)) return;
    history.attempt = record;
    const { messageId, itemIds, time } = record;
    const { tries = 0, failure } = unsent.get(messageId) ?? {};
    if (itemIds.length > 0)
      unsent.set(messageId, { messageId, itemIds, tries: tries + 1, triedAt: time, failure });
    return;
  }
  if (record.id !== attempt?.id) return;
  history.outcome = record;
  const message = unsent.get(attempt.messageId);
  if (!message) return;
  if (record.failure) Object.assign(message, { failure: record.failure, triedAt: record.time });
  else {
    unsent.delete(message.messageId);
    for (const id of message.itemIds) done.add(id);
  }
}
