/** Audits Teams. Only here is a log's whole record of work kept, and only for the last few Teams asked about. */
import { groupBy, isShallowEqual } from 'remeda';
import { buildAudit, type BuiltAudit } from '@/lib/audit/build';
import { leadLogEndsEarly } from '@/lib/audit/cut-logs';
import type { FileDiff } from '@/lib/audit/diff';
import type { LoggedWrite } from '@/lib/audit/evidence';
import type { Ledger } from '@/lib/audit/ledger';
import type { AuditReport, Citation } from '@/lib/audit/model';
import { membershipOf } from '@/lib/team/roster';
import { MINUTE_MS } from '@/lib/team/thresholds';
import type { LogReader } from '@/server/logs/reader';
import type { Journal } from '@/server/records/journal';
import type { AssembledTeam } from '@/server/teams/assemble-team';
import type { FollowedLog } from '@/server/sources/followed-log';
import type { TeamHub } from '@/server/teams/hub';
import { warningsAbout } from '@/server/sources/log-warnings';
import { messagesOf } from '@/server/teams/messages';
import { AuditedLog } from './audited-log';

const KEPT_TEAMS = 4;

export interface OpenAudit extends BuiltAudit {
  ledgers: ReadonlyMap<string, Ledger>;
  logs: ReadonlyMap<string, AuditedLog>;
}

interface Kept {
  logs: Map<FollowedLog, AuditedLog>;
  last?: { inputs: unknown[]; opened: OpenAudit };
}

export interface AuditOptions {
  /** Whether the content of files may be shown at all. */
  diffs: boolean;
  /** Checks for this run alone, besides the stored ones. */
  checks?: readonly string[];
}

export class Auditor {
  private readonly kept = new Map<string, Kept>();

  constructor(
    private readonly hub: TeamHub,
    private readonly reader: LogReader,
    private readonly journal: Journal,
    readonly options: AuditOptions,
  ) {}

  async open(given: AssembledTeam): Promise<OpenAudit> {
    const others = await this.contemporaries(given);
    const kept = this.keep(given, others);
    const [journal] = await Promise.all([
      this.journal.entriesOf(given.record.id),
      Promise.all([...kept.logs.values()].map((log) => log.catchUp())),
    ]);
    const logsOf = ({ sessions }: AssembledTeam): Map<string, AuditedLog> =>
      new Map(
        sessions.flatMap(({ log }) => {
          const audited = kept.logs.get(log);
          return audited?.ledger ? [[audited.ledger.header.id, audited] as const] : [];
        }),
      );
    const ledgersOf = (one: AssembledTeam): Map<string, Ledger> =>
      new Map([...logsOf(one)].flatMap(([id, { ledger }]) => (ledger ? [[id, ledger] as const] : [])));
    const [logs, ledgers] = [logsOf(given), ledgersOf(given)];
    const team = await this.asRecentAs(ledgers, given);
    const { record, lead, sessions, nameOwner } = team;
    const neighbours = others.map((other) => ({
      ledgers: ledgersOf(other),
      tasks: [...other.lead.state.revisions.values()],
    }));
    const unseen = record.members.filter(({ id, status }) => {
      const audited = logs.get(id);
      if (!audited) return status !== 'failed' && status !== 'provisioning';
      return audited.failed || warningsAbout(audited.log).length > 0;
    });
    const { settings } = this.hub;
    const verdicts = this.hub.verdicts.of(record.id);
    const checks = [...settings.checks, ...(this.options.checks ?? [])];

    // Every open tab asks again and again, and between two events the answer is the same.
    const small = JSON.stringify([
      journal,
      verdicts.length,
      checks,
      record.warnings,
      record.thresholds,
      record.members.map(({ status }) => status),
      unseen.map(({ id }) => id),
    ]);
    const states = [...sessions, ...others.map((other) => other.lead)].map(({ state }) => state);
    const inputs = [small, ...[...kept.logs.values()].map(({ ledger }) => ledger), ...states];
    if (kept.last && isShallowEqual(inputs, kept.last.inputs)) return kept.last.opened;

    const revisions = new Map(
      [...lead.state.revisions].map(([id, all]) => [
        id,
        all.map((one) => ({ ...one, task: nameOwner(one.task) })),
      ]),
    );
    const built = buildAudit({
      record,
      revisions,
      ledgers,
      journal,
      verdicts,
      checks,
      unseenIds: new Set(unseen.map(({ id }) => id)),
      isTree: membershipOf(lead.state) === 'tree',
      messages: messagesOf(team, journal),
      neighbours,
    });
    const opened = {
      ...built,
      audit: this.options.diffs ? built.audit : built.withoutContent,
      ledgers,
      logs,
    };
    kept.last = { inputs, opened };
    return opened;
  }

  /** Returns nothing if the Team made no such write. */
  async diff(opened: OpenAudit, { log, seq }: Citation, path: string): Promise<FileDiff | undefined> {
    const wanted = opened.loggedWrites.filter(
      ({ write }) => write.source.log === log && write.source.seq === seq && write.path === path,
    );
    return (await this.readDiffs(opened, wanted)).values().next().value;
  }

  async report(team: AssembledTeam, { diffs }: { diffs: boolean }): Promise<AuditReport> {
    const opened = await this.open(team);
    const logs = await Promise.all([...opened.logs].map(([id, log]) => log.digest(id)));
    if (!diffs || !this.options.diffs) return { ...opened.withoutContent, logs };
    const diffOf = await this.readDiffs(opened, opened.loggedWrites);
    const writes = opened.loggedWrites.map((logged) => ({ ...logged.write, diff: diffOf.get(logged) }));
    return { ...opened.audit, writes, logs };
  }

  /** A member's log can be read a moment after the Lead's, which must not look as if the Lead's were cut short. */
  private async asRecentAs(
    ledgers: ReadonlyMap<string, Ledger>,
    team: AssembledTeam,
  ): Promise<AssembledTeam> {
    if (!leadLogEndsEarly(ledgers.values(), team.lead.state.revisions)) return team;
    await team.lead.log.refresh();
    return this.hub.assemble(team.record.id) ?? team;
  }

  /** The workspace's other sessions that changed files or ran tasks, and may have done so while this Team was at work. */
  private async contemporaries(team: AssembledTeam): Promise<AssembledTeam[]> {
    const { createdAt, updatedAt, thresholds } = team.record;
    const stoppedAt = updatedAt + thresholds.abandoned * MINUTE_MS;
    const others = this.hub
      .sameWorkspace(team)
      .filter(({ record }) => record.updatedAt >= createdAt && record.createdAt < stoppedAt);
    const opened = await Promise.all(others.map(({ record }) => this.hub.openSession(record.id)));
    const matters = ({ record, sessions }: AssembledTeam): boolean =>
      record.tasks.length > 0 ||
      sessions.some(({ state: { work } }) => work.writes.length > 0 || work.usedGit);
    return opened.flatMap((other) => (other && matters(other) ? other : []));
  }

  private keep(team: AssembledTeam, others: AssembledTeam[]): Kept {
    const { id } = team.record;
    const { logs, last } = this.kept.get(id) ?? {};
    const current = [team, ...others].flatMap(({ sessions }) =>
      sessions.map(({ log }) => [log, logs?.get(log) ?? new AuditedLog(log, this.reader)] as const),
    );
    const kept = { logs: new Map(current), last };
    this.kept.delete(id);
    this.kept.set(id, kept);
    for (const oldId of [...this.kept.keys()].slice(0, -KEPT_TEAMS)) this.kept.delete(oldId);
    return kept;
  }

  /** Each log is read once, however many of its writes are wanted. */
  private async readDiffs(
    { logs }: OpenAudit,
    wanted: LoggedWrite[],
  ): Promise<Map<LoggedWrite, FileDiff | undefined>> {
    const diffOf = new Map<LoggedWrite, FileDiff | undefined>();
    for (const ofLog of Object.values(groupBy(wanted, ({ write }) => `/${write.source.log}`))) {
      const location = logs.get(ofLog[0].write.source.log)?.log.found.location;
      const diffs =
        location &&
        (await this.reader.readDiffs(
          location,
          ofLog.map(({ request }) => request),
        ));
      ofLog.forEach((logged, index) => diffOf.set(logged, diffs?.[index]));
    }
    return diffOf;
  }
}
