/** Reviewers' verdicts. None is ever replaced: a later one on the same task is added after it. */
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import PQueue from 'p-queue';
import * as z from 'zod';
import { DECISIONS, type Verdict } from '@/lib/team/verdicts';
import { maskVerdict } from '@/server/redact/typed-text';
import { FollowedRecords, type OnRecords } from './followed-records';
import { RecordFile } from './record-file';
import { requestKeyOf } from './request-key';

const verdictSchema = z.object({
  id: z.string(),
  time: z.number(),
  taskId: z.string(),
  revision: z.int(),
  decision: z.enum(DECISIONS),
  reviewer: z.string(),
  note: z.string(),
});
const recordSchema = z.object({
  version: z.literal(1),
  teamId: z.string(),
  requestKey: z.string().optional(),
  verdict: verdictSchema,
});
type VerdictRecord = z.infer<typeof recordSchema>;
type Given = Omit<Verdict, 'id' | 'time'>;

export class Verdicts {
  private readonly byTeam = new Map<string, { typed: Verdict[]; masked: Verdict[] }>();
  private readonly byRequest = new Map<string | undefined, Verdict>();
  /** A repeat has to find the first request stored. */
  private readonly writes = new PQueue({ concurrency: 1 });
  private readonly file: FollowedRecords<VerdictRecord>;

  constructor(dataDir: string, onChange?: OnRecords) {
    this.file = new FollowedRecords(
      new RecordFile(join(dataDir, 'verdicts.jsonl'), recordSchema),
      {
        clear: () => [this.byTeam, this.byRequest].forEach((index) => index.clear()),
        add: (record) => this.keep(record),
      },
      onChange,
    );
  }

  /** Takes in whatever has been stored since the last time. */
  async load(): Promise<this> {
    await this.file.read();
    return this;
  }

  /** Oldest first, and masked. */
  of(teamId: string): Verdict[] {
    return this.byTeam.get(teamId)?.masked ?? [];
  }

  /** With any secret in it. Only the Lead and the task's owner may be given this. */
  asTyped(teamId: string, verdictId: string): Verdict | undefined {
    return this.byTeam.get(teamId)?.typed.find(({ id }) => id === verdictId);
  }

  /** The verdict that the same request stored before, masked. */
  earlier(teamId: string, given: Given, requestId?: string): Verdict | undefined {
    return this.byRequest.get(requestKeyOf(requestId, teamId, given));
  }

  /** It is on disk, as typed, before this resolves. Returns it masked. A repeated request stores nothing more. */
  add(teamId: string, given: Given, requestId?: string): Promise<Verdict> {
    const store = async (): Promise<Verdict> => {
      const earlier = this.earlier(teamId, given, requestId);
      if (earlier) return earlier;
      const verdict = { id: randomUUID(), time: Date.now(), ...given };
      await this.file.append({
        version: 1,
        teamId,
        requestKey: requestKeyOf(requestId, teamId, given),
        verdict,
      });
      return maskVerdict(verdict);
    };
    return this.writes.add(store, { throwOnTimeout: true });
  }

  private keep({ teamId, requestKey, verdict }: VerdictRecord): string {
    const ofTeam = this.byTeam.get(teamId) ?? { typed: [], masked: [] };
    const masked = maskVerdict(verdict);
    ofTeam.typed.push(verdict);
    ofTeam.masked.push(masked);
    this.byTeam.set(teamId, ofTeam);
    if (requestKey) this.byRequest.set(requestKey, masked);
    return teamId;
  }
}
