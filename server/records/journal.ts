/** The operator journal: each action before it is sent, and its outcome after. It is stored as typed and read masked. */
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import * as z from 'zod';
import { actionSchema, outcomeSchema } from '@/lib/team/action-schemas';
import type { Action, JournalEntry, Outcome } from '@/lib/team/actions';
import { maskAction, maskOutcome, rememberingMask } from '@/server/redact/typed-text';
import { RecordFile } from './record-file';

const stamp = { version: z.literal(1), id: z.string(), time: z.number() };
const recordSchema = z.discriminatedUnion('type', [
  z.object({ ...stamp, type: z.literal('action'), teamId: z.string(), action: actionSchema }),
  z.object({ ...stamp, type: z.literal('outcome'), outcome: outcomeSchema }),
]);

export class Journal {
  private readonly file: RecordFile<z.infer<typeof recordSchema>>;
  private readonly mask = rememberingMask();

  constructor(dataDir: string) {
    this.file = new RecordFile(join(dataDir, 'journal.jsonl'), recordSchema);
  }

  /** Returns the action's id, which the bridge de-duplicates on. */
  async begin(teamId: string, action: Action): Promise<string> {
    const id = randomUUID();
    await this.file.append({ version: 1, type: 'action', id, time: Date.now(), teamId, action });
    return id;
  }

  async finish(id: string, outcome: Outcome): Promise<void> {
    await this.file.append({ version: 1, type: 'outcome', id, time: Date.now(), outcome });
  }

  /** Oldest first, and masked. An action with no recorded outcome is unconfirmed. */
  async entriesOf(teamId: string): Promise<JournalEntry[]> {
    const entries = new Map<string, JournalEntry>();
    for (const record of await this.file.readAll()) {
      const { id, time } = record;
      const entry = entries.get(id);
      if (record.type === 'outcome' && entry) entry.outcome = maskOutcome(record.outcome, this.mask);
      if (record.type === 'action' && record.teamId === teamId) {
        const action = maskAction(record.action, this.mask);
        entries.set(id, { id, time, teamId, action, outcome: { status: 'unconfirmed' } });
      }
    }
    return [...entries.values()];
  }
}
