/** One Team's ledgers, and its latest audit. Both are extended as its logs grow. */
import { groupBy, isShallowEqual, once, sumBy } from 'remeda';
import { AuditMemory, buildAudit, type BuiltAudit } from '@/lib/audit/build';
import { leadLogEndsEarly } from '@/lib/audit/cut-logs';
import type { FileDiff } from '@/lib/audit/diff';
import type { LoggedWrite } from '@/lib/audit/deeds';
import type { Ledger } from '@/lib/audit/ledger';
import type { LogDigest } from '@/lib/audit/model';
import { indexEvidence } from '@/lib/audit/task-evidence';
import { startsOf } from '@/lib/shell/own-checks';
import { readDiffs } from '@/server/logs/read-diffs';
import type { AuditInput, LogToAudit, TeamLogs } from './audit-input';
import { AuditedLog } from './audited-log';
import { FollowedRecording } from './followed-recording';

export interface CurrentAudit extends BuiltAudit {
  ledgers: ReadonlyMap<string, Ledger>;
  evidenceOf: () => ReturnType<typeof indexEvidence>;
}

export class AuditedTeam {
  /** By `keyOf`, the neighbours' too. */
  private logs = new Map<string, AuditedLog>();
  private own = new Map<string, AuditedLog>();
  private checks: string[] = [];
  private followed?: FollowedRecording;
  private readonly memory = new AuditMemory();
  private last?: { inputs: unknown[]; current: CurrentAudit };

  /** Returns whether any log had to be read. */
  async catchUp({ own, beside, checks, recordingFolder }: TeamLogs): Promise<boolean> {
    // A ledger keeps no script to look for other checks in, so the logs are read again.
    if (!isShallowEqual(checks, this.checks)) this.logs.clear();
    this.checks = checks;
    const logs = [...own, ...beside.flat()].map((given) => ({
      given,
      log: this.logs.get(keyOf(given)) ?? new AuditedLog(given, startsOf(checks)),
    }));
    this.logs = new Map(logs.map(({ given, log }) => [keyOf(given), log]));
    this.own = new Map(logs.slice(0, own.length).map(({ given, log }) => [given.sessionId, log]));
    const wereRead = await Promise.all(logs.map(({ given, log }) => log.catchUp(given)));
    if (recordingFolder !== this.followed?.folder)
      this.followed = recordingFolder === undefined ? undefined : new FollowedRecording(recordingFolder);
    await this.followed?.catchUp();
    return wereRead.includes(true);
  }

  get callCount(): number {
    return sumBy([...this.logs.values()], ({ ledger }) => ledger?.calls.length ?? 0);
  }

  isAheadOf(revisionCounts: ReadonlyMap<string, number>): boolean {
    const ledgers = [...this.own.values()].flatMap(({ ledger }) => ledger ?? []);
    return leadLogEndsEarly(ledgers, (taskId) => revisionCounts.get(taskId));
  }

  audit(input: AuditInput): CurrentAudit {
    const { record, logs, neighbourTasks } = input;
    const recording = this.followed?.recording;
    const unseen = record.members.filter(({ id, status }) => {
      const log = this.own.get(id);
      if (!log?.ledger) return status !== 'failed' && status !== 'provisioning';
      return log.failed || log.given.hasWarnings;
    });
    const unseenIds = new Set(unseen.map(({ id }) => id));
    // Each view of each tab asks, and between two events the answer is the same.
    const inputs = [
      input.stamp,
      recording,
      recording?.size,
      [...unseenIds].join(),
      ...[...this.logs.values()].map(({ ledger }) => ledger),
    ];
    if (this.last && isShallowEqual(inputs, this.last.inputs)) return this.last.current;

    // Two large audits need not be in memory together.
    this.last = undefined;
    const ledgers = this.ledgersOf(logs.own);
    const neighbours = logs.beside.map((theirs, index) => ({
      ledgers: this.ledgersOf(theirs),
      tasks: neighbourTasks[index] ?? [],
    }));
    const built = buildAudit({ ...input, ledgers, unseenIds, neighbours, recording }, this.memory);
    const audit = input.diffs ? built.audit : built.withoutContent;
    const current = { ...built, audit, ledgers, evidenceOf: once(() => indexEvidence(audit)) };
    this.last = { inputs, current };
    return current;
  }

  digests(): Promise<LogDigest[]> {
    return Promise.all([...this.own.values()].filter(({ ledger }) => ledger).map((log) => log.digest()));
  }

  /** Each log is read once, however many of its writes are wanted. */
  async diffsOf(wanted: LoggedWrite[]): Promise<Map<LoggedWrite, FileDiff | undefined>> {
    const diffOf = new Map<LoggedWrite, FileDiff | undefined>();
    for (const ofLog of Object.values(groupBy(wanted, ({ write }) => `/${write.source.log}`))) {
      const location = this.own.get(ofLog[0].write.source.log)?.given.location;
      const requests = ofLog.map(({ request }) => request);
      const diffs = location && (await readDiffs(location, requests));
      ofLog.forEach((logged, index) => diffOf.set(logged, diffs?.[index]));
    }
    return diffOf;
  }

  private ledgersOf(logs: LogToAudit[]): Map<string, Ledger> {
    return new Map(
      logs.flatMap((given) => {
        const ledger = this.logs.get(keyOf(given))?.ledger;
        return ledger ? [[ledger.header.id, ledger] as const] : [];
      }),
    );
  }
}

/** Two drops can give one session the same name, and a bridge reads all sessions from one store. */
function keyOf({ sessionId, location }: LogToAudit): string {
  return `${sessionId} ${location.kind === 'bridge' ? '' : location.path}`;
}
