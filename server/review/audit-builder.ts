/**
 * Answers questions about audits, each with no more than was asked for. Only here is a log's whole record of work
 * kept, and only for the last few Teams asked about.
 */
import type { FileDiff } from '@/lib/audit/diff';
import type { ReportFormat } from '@/lib/audit/formats';
import type { Audit, AuditReport, Citation, Revision } from '@/lib/audit/model';
import type { TaskEvidence } from '@/lib/audit/task-evidence';
import { buildTimeline, type Timeline } from '@/lib/audit/timeline';
import { inLocale, type Locale } from '@/lib/i18n/locale';
import { withoutOtherSessions, type SessionIds } from '@/server/redact/other-sessions';
import type { AuditInput, TeamLogs } from './audit-input';
import { AuditedTeam, type CurrentAudit } from './audited-team';
import { renderReport } from './report/render';

const KEPT_TEAMS = 4;

export interface AuditOverview extends Pick<Audit, 'findings' | 'verdicts' | 'gaps'> {
  deleted: { id: string; subject: string }[];
  hasLooseWork: boolean;
}

export interface DocumentOptions {
  format: ReportFormat;
  locale: Locale;
  diffs: boolean;
  /** For a reader who may not learn of other sessions. */
  sessionIds?: SessionIds;
}

export class AuditBuilder {
  private readonly kept = new Map<string, AuditedTeam>();

  /** Returns whether what it has read confirms a revision that the caller does not have yet. */
  async catchUp(logs: TeamLogs, revisionCounts: ReadonlyMap<string, number>): Promise<boolean> {
    const team = this.keep(logs.teamId);
    return (await team.catchUp(logs)) && team.isAheadOf(revisionCounts);
  }

  async overview(input: AuditInput): Promise<AuditOverview> {
    const { findings, verdicts, gaps, tasks, writes, commands } = (await this.open(input)).audit;
    const deleted = tasks.flatMap(({ id, subject, status }) => (status === 'deleted' ? { id, subject } : []));
    const hasLooseWork = [...writes, ...commands].some(({ taskIds }) => taskIds.length === 0);
    return { findings, verdicts, gaps, deleted, hasLooseWork };
  }

  async task(input: AuditInput, taskId?: string): Promise<TaskEvidence & Pick<Audit, 'members'>> {
    const { audit, evidenceOf } = await this.open(input);
    return { ...evidenceOf()(taskId), members: audit.members };
  }

  async timeline(input: AuditInput): Promise<Timeline & { revisions: Revision[] }> {
    const { audit, ledgers } = await this.open(input);
    return { ...buildTimeline(audit, ledgers), revisions: audit.revisions };
  }

  /** Returns nothing if the Team made no such write. */
  async diff(input: AuditInput, { log, seq }: Citation, path: string): Promise<FileDiff | undefined> {
    const { team, loggedWrites } = await this.open(input);
    const wanted = loggedWrites.filter(
      ({ write }) => write.source.log === log && write.source.seq === seq && write.path === path,
    );
    return (await team.diffsOf(wanted)).values().next().value;
  }

  async report(input: AuditInput, diffs: boolean): Promise<AuditReport> {
    const { team, audit, withoutContent, loggedWrites } = await this.open(input);
    const logs = await team.digests();
    if (!diffs || !input.diffs) return { ...withoutContent, logs };
    const diffOf = await team.diffsOf(loggedWrites);
    const writes = loggedWrites.map((logged) => ({ ...logged.write, diff: diffOf.get(logged) }));
    return { ...audit, writes, logs };
  }

  async document(input: AuditInput, { format, locale, diffs, sessionIds }: DocumentOptions): Promise<string> {
    const view = <T>(value: T): T => (sessionIds ? withoutOtherSessions(value, sessionIds) : value);
    const report = view(await this.report(input, diffs));
    return inLocale(locale, () => renderReport(format, [report], view(input.record.warnings)));
  }

  private async open(input: AuditInput): Promise<CurrentAudit & { team: AuditedTeam }> {
    const team = this.keep(input.logs.teamId);
    // Other Teams may have pushed this one out since it caught up.
    await team.catchUp(input.logs);
    return { ...team.audit(input), team };
  }

  private keep(teamId: string): AuditedTeam {
    const team = this.kept.get(teamId) ?? new AuditedTeam();
    this.kept.delete(teamId);
    this.kept.set(teamId, team);
    for (const oldId of [...this.kept.keys()].slice(0, -KEPT_TEAMS)) this.kept.delete(oldId);
    return team;
  }
}
