/** Audits Teams. Only here is a log's whole record of work kept, and only for the last few Teams asked about. */
import { groupBy, isShallowEqual } from 'remeda';
import { buildAudit } from '@/lib/audit/build';
import type { FileDiff } from '@/lib/audit/diff';
import type { LoggedWrite } from '@/lib/audit/evidence';
import type { Ledger } from '@/lib/audit/ledger';
import type { Audit, AuditReport, Citation } from '@/lib/audit/model';
import { rewriteHeredocs } from '@/lib/team/command-text';
import type { SessionState } from '@/lib/team/fold';
import { membershipOf } from '@/lib/team/roster';
import type { LogReader } from '@/server/logs/reader';
import type { Journal } from '@/server/records/journal';
import type { AssembledTeam } from '@/server/teams/assemble-team';
import type { FollowedLog } from '@/server/teams/followed-log';
import type { TeamHub } from '@/server/teams/hub';
import { warningsAbout } from '@/server/teams/log-warnings';
import { messagesOf } from '@/server/teams/messages';
import { AuditedLog } from './audited-log';

const KEPT_TEAMS = 4;

export interface OpenAudit {
  audit: Audit;
  loggedWrites: LoggedWrite[];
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

  async open(team: AssembledTeam): Promise<OpenAudit> {
    const { record, lead, sessions, nameOwner } = team;
    const kept = this.keep(team);
    const [journal] = await Promise.all([
      this.journal.entriesOf(record.id),
      Promise.all([...kept.logs.values()].map((log) => log.catchUp())),
    ]);
    const logs = new Map(
      [...kept.logs.values()].flatMap((log) => (log.ledger ? [[log.ledger.header.id, log] as const] : [])),
    );
    const ledgers = new Map([...logs].flatMap(([id, { ledger }]) => (ledger ? [[id, ledger] as const] : [])));
    const unseen = record.members.filter(({ id, status }) => {
      const audited = logs.get(id);
      if (!audited) return status !== 'failed' && status !== 'provisioning';
      return audited.failed || warningsAbout(audited.log).length > 0;
    });
    const foreign = await this.contemporaries(team);
    const { settings } = this.hub;
    const verdicts = settings.verdicts.of(record.id);
    const checks = [...settings.checks, ...(this.options.checks ?? [])];

    // Every open tab asks again and again, and between two events the answer is the same.
    const small = JSON.stringify([
      journal,
      verdicts.length,
      checks,
      record.warnings,
      unseen.map(({ id }) => id),
    ]);
    const inputs = [small, ...ledgers.values(), ...sessions.map(({ state }) => state), ...foreign];
    if (kept.last && isShallowEqual(inputs, kept.last.inputs)) return kept.last.opened;

    const revisions = new Map(
      [...lead.state.revisions].map(([id, all]) => [
        id,
        all.map((one) => ({ ...one, task: nameOwner(one.task) })),
      ]),
    );
    const { audit, loggedWrites } = buildAudit({
      record,
      revisions,
      ledgers,
      journal,
      verdicts,
      checks,
      unseenIds: new Set(unseen.map(({ id }) => id)),
      isTree: membershipOf(lead.state) === 'tree',
      messages: messagesOf(team, journal),
      foreignTasks: foreign.flatMap((state) => [...state.revisions.values()]),
      foreignWrites: foreign.flatMap(({ header, work }) =>
        work.writes.map(({ path, time, seq }) => ({ path, time, source: { log: header.id, seq } })),
      ),
    });
    const opened = { audit: this.options.diffs ? audit : withoutContent(audit), loggedWrites, ledgers, logs };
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
    if (!diffs || !this.options.diffs) return { ...withoutContent(opened.audit), logs };
    const diffOf = await this.readDiffs(opened, opened.loggedWrites);
    const writes = opened.loggedWrites.map((logged) => ({ ...logged.write, diff: diffOf.get(logged) }));
    return { ...opened.audit, writes, logs };
  }

  /** The workspace's other sessions that may have been at work while a task of this Team was running. */
  private async contemporaries(team: AssembledTeam): Promise<SessionState[]> {
    const { createdAt, updatedAt, tasks } = team.record;
    const isRunning = tasks.some(({ status }) => status === 'in_progress');
    const others = this.hub
      .sameWorkspace(team)
      .filter(({ record }) => record.updatedAt >= createdAt && (isRunning || record.createdAt <= updatedAt));
    const opened = await Promise.all(others.map(({ record }) => this.hub.openSession(record.id)));
    return opened.flatMap((other) => other?.sessions.map(({ state }) => state) ?? []);
  }

  private keep({ record: { id }, sessions }: AssembledTeam): Kept {
    const { logs, last } = this.kept.get(id) ?? {};
    const current = sessions.map(
      ({ log }) => [log, logs?.get(log) ?? new AuditedLog(log, this.reader)] as const,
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
      const source = logs.get(ofLog[0].write.source.log)?.log.found.source;
      const diffs =
        source &&
        (await this.reader.readDiffs(
          source,
          ofLog.map(({ request }) => request),
        ));
      ofLog.forEach((logged, index) => diffOf.set(logged, diffs?.[index]));
    }
    return diffOf;
  }
}

/** A here-document is a file's content as much as a diff is. */
function withoutContent(audit: Audit): Audit {
  return {
    ...audit,
    commands: audit.commands.map((run) => ({ ...run, command: rewriteHeredocs(run.command, () => '…') })),
  };
}
