/** What people have decided here: thresholds, snoozes, checks, links and verdicts. Every tab and the CLI go by it. */
import { stat } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import type { Snooze } from '@/lib/team/model';
import { DEFAULT_THRESHOLDS, thresholdsSchema, type Thresholds } from '@/lib/team/thresholds';
import { coalesce } from '@/server/teams/coalesce';
import { RecordFile } from './record-file';
import { Verdicts } from './verdicts';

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
  readonly verdicts: Verdicts;
  private readonly snoozes = new Map<string, Snooze[]>();
  private readonly file: RecordFile<SettingsRecord>;
  private readStamp?: string;

  constructor(dataDir: string) {
    this.file = new RecordFile(join(dataDir, 'settings.jsonl'), recordSchema);
    this.verdicts = new Verdicts(dataDir);
  }

  async load(): Promise<this> {
    await Promise.all([this.read(), this.verdicts.load()]);
    return this;
  }

  /** Takes in what another dashboard has stored in the same folder. Returns whether the file had changed. */
  async refresh(): Promise<boolean> {
    if ((await this.stamp()) === this.readStamp) return false;
    // If the file cannot be read just now, the settings stay as they were.
    return this.read().then(
      () => true,
      () => false,
    );
  }

  snoozesOf(teamId: string): Snooze[] {
    return this.snoozes.get(teamId) ?? [];
  }

  setThresholds(thresholds: Partial<Thresholds>): Promise<void> {
    return this.store({ version: 1, type: 'thresholds', thresholds });
  }

  setChecks(checks: string[]): Promise<void> {
    return this.store({ version: 1, type: 'checks', checks });
  }

  /** Null revokes the link. */
  setTeamLink(teamId: string, salt: string | null): Promise<void> {
    return this.store({ version: 1, type: 'team-link', teamId, salt });
  }

  /** A time in the past ends the snooze. */
  snooze(teamId: string, key: string, until: number): Promise<void> {
    return this.store({ version: 1, type: 'snooze', teamId, key, until });
  }

  /** The file's order decides between two writers, so a change takes effect by being read back. */
  private async store(record: SettingsRecord): Promise<void> {
    await this.file.append(record);
    await this.read();
  }

  private readonly read: () => Promise<void> = coalesce(async () => {
    const stamp = await this.stamp();
    const records = await this.file.readAll();
    this.readStamp = stamp;
    this.thresholds = DEFAULT_THRESHOLDS;
    this.checks = [];
    this.teamLinks.clear();
    this.snoozes.clear();
    for (const record of records) this.apply(record);
  });

  private stamp(): Promise<string | undefined> {
    return stat(this.file.path).then(
      ({ size, mtimeMs }) => `${size}:${mtimeMs}`,
      () => undefined,
    );
  }

  private apply(record: SettingsRecord): void {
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
      return;
    }
    const { teamId, key, until } = record;
    const others = this.snoozesOf(teamId).filter((snooze) => snooze.key !== key);
    this.snoozes.set(
      teamId,
      [...others, { key, until }].filter((snooze) => snooze.until > Date.now()),
    );
  }
}
