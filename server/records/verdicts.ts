/** Reviewers' verdicts. None is ever replaced: a later one on the same task is added after it. */
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { groupBy } from 'remeda';
import * as z from 'zod';
import { DECISIONS, type Verdict } from '@/lib/team/verdicts';
import { maskVerdict, rememberingMask } from '@/server/redact/typed-text';
import { FollowedRecords } from './followed-records';
import { RecordFile } from './record-file';

const verdictSchema = z.object({
  id: z.string(),
  time: z.number(),
  taskId: z.string(),
  revision: z.int(),
  decision: z.enum(DECISIONS),
  reviewer: z.string(),
  note: z.string(),
});
const recordSchema = z.object({ version: z.literal(1), teamId: z.string(), verdict: verdictSchema });

export class Verdicts {
  private byTeam = new Map<string, { typed: Verdict[]; masked: Verdict[] }>();
  private readonly mask = rememberingMask();
  private readonly file: FollowedRecords<z.infer<typeof recordSchema>>;

  constructor(dataDir: string) {
    const file = new RecordFile(join(dataDir, 'verdicts.jsonl'), recordSchema);
    this.file = new FollowedRecords(file, (records) => {
      const teams = Object.values(groupBy(records, ({ teamId }) => teamId));
      this.byTeam = new Map(
        teams.map((ofTeam) => {
          const typed = ofTeam.map(({ verdict }) => verdict);
          return [
            ofTeam[0].teamId,
            { typed, masked: typed.map((verdict) => maskVerdict(verdict, this.mask)) },
          ];
        }),
      );
    });
  }

  async load(): Promise<this> {
    await this.file.read();
    return this;
  }

  /** Takes in another dashboard's verdicts. Returns whether the file had changed. */
  refresh(): Promise<boolean> {
    return this.file.refresh();
  }

  /** Oldest first, and masked. */
  of(teamId: string): Verdict[] {
    return this.byTeam.get(teamId)?.masked ?? [];
  }

  /** With any secret in it. Only the Lead and the task's owner may be given this. */
  asTyped(teamId: string, verdictId: string): Verdict | undefined {
    return this.byTeam.get(teamId)?.typed.find(({ id }) => id === verdictId);
  }

  /** It is on disk, as typed, before this resolves. Returns it masked. */
  async add(teamId: string, given: Omit<Verdict, 'id' | 'time'>): Promise<Verdict> {
    const verdict = { id: randomUUID(), time: Date.now(), ...given };
    await this.file.append({ version: 1, teamId, verdict });
    return maskVerdict(verdict, this.mask);
  }
}
