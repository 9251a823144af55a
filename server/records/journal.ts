/** Every action that was asked of dsh, written before it is sent, and its outcome. */
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import * as z from 'zod';
import { actionSchema, journalActorSchema, outcomeSchema } from '@/lib/team/action-schemas';
import {
  A_PERSON,
  type Action,
  type JournalActor,
  type JournalEntry,
  type Outcome,
} from '@/lib/team/actions';
import { maskAction, maskOutcome } from '@/server/redact/typed-text';
import { FollowedRecords, type OnRecords } from './followed-records';
import { RecordFile } from './record-file';

const stamp = { version: z.literal(1), id: z.string(), time: z.number() };
const recordSchema = z.discriminatedUnion('type', [
  z.object({
    ...stamp,
    type: z.literal('action'),
    teamId: z.string(),
    actor: journalActorSchema.default(A_PERSON),
    requestKey: z.string().optional(),
    action: actionSchema,
  }),
  z.object({ ...stamp, type: z.literal('outcome'), outcome: outcomeSchema }),
]);
type JournalRecord = z.infer<typeof recordSchema>;

interface Kept {
  typed: JournalEntry;
  /** Made when it is first asked for, because most Teams' entries never are. */
  masked?: JournalEntry;
}

export class Journal {
  private readonly byId = new Map<string, Kept>();
  private readonly byTeam = new Map<string, Kept[]>();
  private readonly byRequest = new Map<string, Kept>();
  private readonly file: RecordFile<JournalRecord>;
  private readonly followed: FollowedRecords<JournalRecord>;

  constructor(dataDir: string, onChange?: OnRecords) {
    this.file = new RecordFile(join(dataDir, 'journal.jsonl'), recordSchema);
    this.followed = new FollowedRecords(
      this.file,
      {
        clear: () => [this.byId, this.byTeam, this.byRequest].forEach((index) => index.clear()),
        add: (record) => {
          this.keep(record);
          return this.byId.get(record.id)?.typed.teamId;
        },
      },
      onChange,
    );
  }

  /** Takes in whatever has been stored since the last time. */
  load(): Promise<void> {
    return this.followed.read();
  }

  /** Returns the action's id, which the bridge de-duplicates on. */
  async begin(
    teamId: string,
    action: Action,
    actor: JournalActor = A_PERSON,
    requestKey?: string,
    id: string = randomUUID(),
  ): Promise<string> {
    const time = Date.now();
    await this.store({ version: 1, type: 'action', id, time, teamId, actor, requestKey, action });
    return id;
  }

  async finish(id: string, outcome: Outcome): Promise<void> {
    await this.store({ version: 1, type: 'outcome', id, time: Date.now(), outcome });
  }

  /** Oldest first, and masked. An action with no recorded outcome is unconfirmed. */
  async entriesOf(teamId: string): Promise<JournalEntry[]> {
    await this.load();
    return this.byTeam.get(teamId)?.map(masked) ?? [];
  }

  /** The outcome of the latest action under this key, masked. */
  async outcomeOf(requestKey: string): Promise<Outcome | undefined> {
    await this.load();
    const kept = this.byRequest.get(requestKey);
    return kept && masked(kept).outcome;
  }

  private async store(record: JournalRecord): Promise<void> {
    await this.file.append(record);
    // The action does not wait for this, and the next reader meets the same error.
    void this.load().catch(() => undefined);
  }

  private keep(record: JournalRecord): void {
    const known = this.byId.get(record.id);
    if (record.type === 'outcome' && known) {
      known.typed = { ...known.typed, outcome: record.outcome };
      known.masked = undefined;
    }
    if (record.type !== 'action' || known) return;
    const { id, time, teamId, actor, action, requestKey } = record;
    const kept: Kept = { typed: { id, time, teamId, actor, action, outcome: { status: 'unconfirmed' } } };
    this.byId.set(id, kept);
    if (requestKey) this.byRequest.set(requestKey, kept);
    if (!this.byTeam.get(teamId)?.push(kept)) this.byTeam.set(teamId, [kept]);
  }
}

function masked(kept: Kept): JournalEntry {
  const { typed } = kept;
  return (kept.masked ??= {
    ...typed,
    action: maskAction(typed.action),
    outcome: maskOutcome(typed.outcome),
  });
}
