/** Scripted logs that can be audited in a Vitest test. */
import type { AuditReport } from '@/lib/audit/model';
import { Auditor } from '@/server/review/auditor';
import { logReader } from '@/server/logs/reader';
import { Journal } from '@/server/records/journal';
import { folderWith, hubOn } from './hub';
import { ScriptedLogs } from './scripted-logs';

export class TeamScript extends ScriptedLogs {
  readonly journal = new Journal(folderWith());

  /** Writes the logs to a new folder. */
  save(without: string[] = []): string {
    return folderWith(this.files(without));
  }

  async audit({
    without = [] as string[],
    diffs = false,
    checks = [] as string[],
  } = {}): Promise<AuditReport> {
    const hub = await hubOn([this.save(without)]);
    const team = await hub.open('lead');
    if (!team) throw new Error('The script made no Team.');
    return new Auditor(hub, logReader, this.journal, { diffs, checks }).report(team, { diffs });
  }
}
