/** What the Lead has set: thresholds, snoozes, checks and the links to one Team. */
import { join } from 'node:path';
import * as z from 'zod';
import type { Snooze } from '@/lib/team/model';
import { DEFAULT_THRESHOLDS, MAX_THRESHOLD_MINUTES, type Thresholds } from '@/lib/team/thresholds';
import { FollowedRecords, type OnRecords } from './followed-records';
import { RecordFile } from './record-file';

const minutes = z.number().min(0).max(MAX_THRESHOLD_MINUTES);
export const thresholdsSchema = z.object({
  stopped: minutes,
  quiet: minutes,
  unclaimed: minutes,
  abandoned: minutes,
});

const version = z.literal(1);
const recordSchema = z.discriminatedUnion('type', [
  z.object({ version, type: z.literal('thresholds'), thresholds: thresholdsSchema.partial() }),
  z.object({ version, type: z.literal('snooze'), teamId: z.string(), key: z.string(), until: z.number() }),
  z.object({ version, type: z.literal('checks'), checks: z.array(z.string()) }),
  z.object({ version, type: z.literal('team-link'), teamId: z.string(), salt: z.string().nullable() }),
]);
type SettingsRecord = z.infer<typeof recordSchema>;

export class Settings {
  thresholds: Thresholds = DEFAULT_THRESHOLDS;
  /** Commands that count as checks, besides the built-in ones. */
  checks: string[] = [];
  /** The salt of each Team's own reviewer link. The gate holds on to this very map. */
  readonly teamLinks = new Map<string, string>();
  private readonly snoozes = new Map<string, Snooze[]>();
  private readonly file: FollowedRecords<SettingsRecord>;

  constructor(dataDir: string, onChange?: OnRecords) {
    const file = new RecordFile(join(dataDir, 'settings.jsonl'), recordSchema);
    this.file = new FollowedRecords(
      file,
      { clear: () => this.clear(), add: (record) => this.apply(record) },
      onChange,
    );
  }

  /** Takes in whatever has been stored since the last time. */
  async load(): Promise<this> {
    await this.file.read();
    return this;
  }

  snoozesOf(teamId: string): Snooze[] {
    return this.snoozes.get(teamId) ?? [];
  }

  setThresholds(thresholds: Partial<Thresholds>): Promise<void> {
    return this.file.append({ version: 1, type: 'thresholds', thresholds });
  }

  setChecks(checks: string[]): Promise<void> {
    return this.file.append({ version: 1, type: 'checks', checks });
  }

  /** Null revokes the link. */
  setTeamLink(teamId: string, salt: string | null): Promise<void> {
    return this.file.append({ version: 1, type: 'team-link', teamId, salt });
  }

  /** A time in the past ends the snooze. */
  snooze(teamId: string, key: string, until: number): Promise<void> {
    return this.file.append({ version: 1, type: 'snooze', teamId, key, until });
  }

  private clear(): void {
    this.thresholds = DEFAULT_THRESHOLDS;
    this.checks = [];
    this.teamLinks.clear();
    this.snoozes.clear();
  }

  private apply(record: SettingsRecord): string | undefined {
    if (record.type === 'thresholds') {
      this.thresholds = { ...this.thresholds, ...record.thresholds };
      return;
    }
    if (record.type === 'checks') {
      this.checks = record.checks;
      return;
    }
    if (record.type === 'team-link') {
      if (record.salt === null) this.teamLinks.delete(record.teamId);
      else this.teamLinks.set(record.teamId, record.salt);
      return record.teamId;
    }
    const { teamId, key, until } = record;
    const others = this.snoozesOf(teamId).filter((snooze) => snooze.key !== key);
    this.snoozes.set(
      teamId,
      [...others, { key, until }].filter((snooze) => snooze.until > Date.now()),
    );
    return teamId;
  }
}
