/** One Team's ledgers, and its latest audit. Both are extended as its logs grow. */
import { groupBy, isDeepEqual, isShallowEqual, once, sumBy } from 'remeda';
import { AuditMemory, buildAudit, type BuiltAudit } from '@/lib/audit/build';
import { leadLogEndsEarly } from '@/lib/audit/cut-logs';
import type { FileDiff } from '@/lib/audit/diff';
import type { LoggedWrite } from '@/lib/audit/deeds';
import type { Ledger } from '@/lib/audit/ledger';
import type { CheckOutput, Citation, LogDigest } from '@/lib/audit/model';
import { indexEvidence } from '@/lib/audit/task-evidence';
import { startsOf } from '@/lib/shell/own-checks';
import type { LogCursor, LogLocation } from '@/server/logs/location';
import { readDiffs } from '@/server/logs/read-diffs';
import type { AuditInput, LogToAudit, TeamLogs } from './audit-input';
import { AuditedLog } from './audited-log';
import { BundledRecording } from './bundle/bundled-recording';
import { checkOutputs } from './check-outputs';
import { FollowedRecording } from './followed-recording';

export interface CurrentAudit extends BuiltAudit {
  ledgers: ReadonlyMap<string, Ledger>;
  unseenIds: ReadonlySet<string>;
  evidenceOf: () => ReturnType<typeof indexEvidence>;
}

const NEARBY_DIFFS = 100;

export class AuditedTeam {
  /** By `keyOf`, the neighbours' too. */
  private logs = new Map<string, AuditedLog>();
  private own = new Map<string, AuditedLog>();
  private checks: string[] = [];
  private followed?: { place: TeamLogs['recording']; reader: FollowedRecording | BundledRecording };
  private readonly memory = new AuditMemory();
  private nearbyDiffs = new Map<LoggedWrite, FileDiff | undefined>();
  private last?: { inputs: unknown[]; current: CurrentAudit };

  /** Returns whether any log had to be read. */
  async catchUp({ own, beside, checks, recording: place }: TeamLogs): Promise<boolean> {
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
    if (!isDeepEqual(place, this.followed?.place))
      this.followed = place && {
        place,
        reader: 'folder' in place ? new FollowedRecording(place.folder) : new BundledRecording(place.bundle),
      };
    await this.followed?.reader.catchUp();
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
    const { record, logs, neighbourBoards } = input;
    const recording = this.followed?.reader.recording;
    const unseen = record.members.filter(({ id, status }) => {
      const log = this.own.get(id);
      if (!log?.ledger) return status !== 'failed' && status !== 'provisioning';
      return log.failed || log.given.hasWarnings;
    });
    const unseenIds = new Set([...unseen.map(({ id }) => id), ...input.cutIds]);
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
    const neighbours = neighbourBoards.map((board, index) => ({
      ...board,
      ledgers: this.ledgersOf(logs.beside[index] ?? []),
    }));
    const built = buildAudit({ ...input, ledgers, unseenIds, neighbours, recording }, this.memory);
    const audit = input.diffs ? built.audit : built.withoutContent;
    const current = { ...built, audit, ledgers, unseenIds, evidenceOf: once(() => indexEvidence(audit)) };
    this.last = { inputs, current };
    return current;
  }

  digests(): Promise<LogDigest[]> {
    return Promise.all([...this.own.values()].filter(({ ledger }) => ledger).map((log) => log.digest()));
  }

  ownLogs(): { location: LogLocation; ledger: Ledger; cursor: LogCursor }[] {
    return [...this.own.values()].flatMap(({ given: { location }, ledger, cursor }) =>
      ledger && cursor ? { location, ledger, cursor } : [],
    );
  }

  /** Of those among the calls that are checks. Each log is read once. */
  async outputsOf(wanted: Citation[]): Promise<Map<Citation, CheckOutput>> {
    const outputOf = new Map<Citation, CheckOutput>();
    for (const ofLog of Object.values(groupBy(wanted, ({ log }) => `/${log}`))) {
      const { given, ledger } = this.own.get(ofLog[0].log) ?? {};
      if (!given || !ledger) continue;
      for (const [source, output] of await checkOutputs(given.location, ledger, ofLog))
        outputOf.set(source, output);
    }
    return outputOf;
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

  /** A page asks for a task's diffs one by one, so those nearby are read in the same pass over the log. */
  async diffAmong(ofLog: LoggedWrite[], at: number): Promise<FileDiff | undefined> {
    const wanted = ofLog[at] as LoggedWrite;
    if (!this.nearbyDiffs.has(wanted))
      this.nearbyDiffs = await this.diffsOf(ofLog.slice(Math.max(0, at - NEARBY_DIFFS), at + NEARBY_DIFFS));
    return this.nearbyDiffs.get(wanted);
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
