/**
 * Answers questions about audits, each with no more than was asked for. Only here is a log's whole record of work
 * kept, and only for the last few Teams asked about.
 */
import { pick, sumBy } from 'remeda';
import type { FileDiff } from '@/lib/audit/diff';
import type { ReportFormat } from '@/lib/audit/formats';
import type { Audit, AuditReport, Citation, FileChange, Revision } from '@/lib/audit/model';
import { footprintsOf } from '@/lib/audit/recorded/footprints';
import type { RecordedWork } from '@/lib/audit/recorded/recorded-work';
import type { TaskEvidence } from '@/lib/audit/task-evidence';
import { buildTimeline, type Timeline } from '@/lib/audit/timeline';
import { inLocale, type Locale } from '@/lib/i18n/locale';
import type { Footprint } from '@/lib/team/model';
import { withoutOtherSessions, type SessionIds } from '@/server/redact/other-sessions';
import type { AuditInput, TeamLogs } from './audit-input';
import { AuditedTeam, type CurrentAudit } from './audited-team';
import { recordedDiff } from './followed-recording';
import { renderReport } from './report/render';

/** The Team that was asked about last is kept whatever its size. */
const KEPT = { teams: 32, calls: 100_000 };

export interface AuditOverview extends Pick<Audit, 'findings' | 'verdicts' | 'gaps' | 'recording'> {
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
    const { findings, verdicts, gaps, recording, tasks, writes, commands, changes, gitEvents } = (
      await this.open(input)
    ).audit;
    const deleted = tasks.flatMap(({ id, subject, status }) => (status === 'deleted' ? { id, subject } : []));
    const hasLooseWork = [writes, commands, changes, gitEvents].some((deeds) =>
      deeds.some(({ taskIds }) => taskIds.length === 0),
    );
    return { findings, verdicts, gaps, recording, deleted, hasLooseWork };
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

  async changes(
    input: AuditInput,
  ): Promise<Pick<Audit, 'recording' | 'changes' | 'teamChanges' | 'gitEvents' | 'members'>> {
    return pick((await this.open(input)).audit, [
      'recording',
      'changes',
      'teamChanges',
      'gitEvents',
      'members',
    ]);
  }

  /** Returns nothing if no change has that id any more. */
  async changeDiff(input: AuditInput, id: string): Promise<FileDiff | undefined> {
    const { audit, recorded } = await this.open(input);
    const change = [...audit.changes, ...audit.teamChanges].find((one) => one.id === id);
    return change && recorded && (withDiffs([change], recorded)[0]?.diff ?? { hunks: [] });
  }

  async footprints(input: AuditInput): Promise<Map<string, Footprint>> {
    const { audit, recorded } = await this.open(input);
    return footprintsOf(audit, recorded?.parts ?? []);
  }

  async report(input: AuditInput, diffs: boolean): Promise<AuditReport> {
    const { team, audit, withoutContent, loggedWrites, recorded } = await this.open(input);
    const logs = await team.digests();
    if (!diffs || !input.diffs) return { ...withoutContent, logs };
    const diffOf = await team.diffsOf(loggedWrites);
    const writes = loggedWrites.map((logged, at) => ({
      ...logged.write,
      ...audit.writes[at],
      diff: diffOf.get(logged),
    }));
    if (!recorded) return { ...audit, writes, logs };
    const [changes, teamChanges] = [
      withDiffs(audit.changes, recorded),
      withDiffs(audit.teamChanges, recorded),
    ];
    return { ...audit, writes, changes, teamChanges, logs };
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
    const isOver = (): boolean =>
      this.kept.size > KEPT.teams ||
      sumBy([...this.kept.values()], ({ callCount }) => callCount) > KEPT.calls;
    for (const oldId of [...this.kept.keys()].slice(0, -1)) if (isOver()) this.kept.delete(oldId);
    return team;
  }
}

function withDiffs<T extends FileChange>(changes: T[], { parts, teamParts, recording }: RecordedWork): T[] {
  const spans = new Map([...parts, ...teamParts].map(({ id, span }) => [id, span]));
  return changes.map((change) => {
    const span = change.omitted ? undefined : spans.get(change.id);
    return span ? { ...change, diff: recordedDiff(span, recording) } : change;
  });
}
