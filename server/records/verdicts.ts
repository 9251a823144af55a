/** Reviewers' verdicts. None is ever replaced: a later one on the same task is added after it. */
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { z } from 'zod';
import { verdictSchema, type Verdict } from '@/lib/audit/verdicts';
import { RecordFile } from './record-file';

const recordSchema = z.object({ version: z.literal(1), teamId: z.string(), verdict: verdictSchema });

export class Verdicts {
  private readonly byTeam = new Map<string, Verdict[]>();
  private readonly file: RecordFile<z.infer<typeof recordSchema>>;

  constructor(dataDir: string) {
    this.file = new RecordFile(join(dataDir, 'verdicts.jsonl'), recordSchema);
  }

  async load(): Promise<this> {
    for (const { teamId, verdict } of await this.file.readAll()) this.remember(teamId, verdict);
    return this;
  }

  /** Oldest first. */
  of(teamId: string): Verdict[] {
    return this.byTeam.get(teamId) ?? [];
  }

  /** It is on disk before this resolves. */
  async add(teamId: string, given: Omit<Verdict, 'id' | 'time'>): Promise<Verdict> {
    const verdict = { id: randomUUID(), time: Date.now(), ...given };
    await this.file.append({ version: 1, teamId, verdict });
    this.remember(teamId, verdict);
    return verdict;
  }

  private remember(teamId: string, verdict: Verdict): void {
    this.byTeam.set(teamId, [...this.of(teamId), verdict]);
  }
}
