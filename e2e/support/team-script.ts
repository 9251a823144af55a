/** Scripted logs that can be audited in a Vitest test. */
import type { AuditReport } from '@/lib/audit/model';
import { Records } from '@/server/records/records';
import { auditorOf, folderWith, hubOn } from './hub';
import { ScriptedLogs } from './scripted-logs';

export class TeamScript extends ScriptedLogs {
  readonly records = new Records(folderWith());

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
    return auditorOf(hub, this.records, { diffs, checks }).report(team, { diffs });
  }
}
