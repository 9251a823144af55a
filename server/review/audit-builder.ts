/**
 * Answers questions about audits, each with no more than was asked for. Only here is a log's whole record of work
 * kept, and only for the last few Teams asked about.
 */
import { pick, sumBy } from 'remeda';
import type { FileDiff } from '@/lib/audit/diff';
import { digestOf } from '@/lib/audit/digest';
import { filesSince, teamFiles, type FileEvidence } from '@/lib/audit/file-evidence';
import type { ReportFormat } from '@/lib/audit/formats';
import type { Audit, AuditReport, CheckOutput, Citation, Revision } from '@/lib/audit/model';
import type { TaskEvidence } from '@/lib/audit/task-evidence';
import { buildTimeline, type Timeline } from '@/lib/audit/timeline';
import { inLocale, type Locale } from '@/lib/i18n/locale';
import type { FeedPage, PageRequest } from '@/lib/session/feed';
import type { AuditDigest } from '@/lib/team/model';
import type { LineComment } from '@/lib/team/verdicts';
import { withoutOtherSessions, type SessionIds } from '@/server/redact/other-sessions';
import type { AuditInput, LogToAudit, TeamLogs } from './audit-input';
import { AuditedTeam, type CurrentAudit } from './audited-team';
import { writeBundle } from './bundle/write-bundle';
import { MemberFeeds } from './member-feeds';
import { commentPlaces } from './comment-places';
import { withQuote } from './quotes';
import { diffOfPart, isShown, partNamed, recordedSide, withDiffs, type ChangeRef } from './recorded-diff';
import { renderReport } from './report/render';

/** The Team that was asked about last is kept whatever its size. */
const KEPT = { teams: 32, calls: 100_000 };

export interface AuditOverview extends Pick<
  Audit,
  'findings' | 'verdicts' | 'waivers' | 'gaps' | 'recording' | 'asOf'
> {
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
  private readonly feeds = new MemberFeeds();

  feed(log: LogToAudit, request: PageRequest): Promise<FeedPage> {
    return this.feeds.page(log, request);
  }

  /** Returns whether what it has read confirms a revision that the caller does not have yet. */
  async catchUp(logs: TeamLogs, revisionCounts: ReadonlyMap<string, number>): Promise<boolean> {
    const team = this.keep(logs.teamId);
    return (await team.catchUp(logs)) && team.isAheadOf(revisionCounts);
  }

  async overview(input: AuditInput): Promise<AuditOverview> {
    const { audit } = await this.open(input);
    const { tasks, writes, commands, changes, gitEvents } = audit;
    const deleted = tasks.flatMap(({ id, subject, status }) => (status === 'deleted' ? { id, subject } : []));
    const hasLooseWork = [writes, commands, changes, gitEvents].some((deeds) =>
      deeds.some(({ taskIds }) => taskIds.length === 0),
    );
    return {
      ...pick(audit, ['findings', 'verdicts', 'waivers', 'gaps', 'recording', 'asOf']),
      deleted,
      hasLooseWork,
    };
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
    const ofLog = loggedWrites.filter(({ write }) => write.source.log === log);
    const at = ofLog.findIndex(({ write }) => write.source.seq === seq && write.path === path);
    return at < 0 ? undefined : team.diffAmong(ofLog, at);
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

  async teamFiles(input: AuditInput): Promise<FileEvidence & Pick<Audit, 'members'>> {
    const { audit } = await this.open(input);
    return { ...teamFiles(audit), members: audit.members };
  }

  /** Returns nothing if there is no such verdict. */
  async filesSince(input: AuditInput, verdictId: string): Promise<FileEvidence | undefined> {
    const current = await this.open(input);
    const verdict = current.audit.verdicts.find(({ id }) => id === verdictId);
    return verdict && filesSince(verdict, current);
  }

  /** Returns nothing if no change has that id any more. */
  async changeDiff(input: AuditInput, change: ChangeRef): Promise<FileDiff | undefined> {
    const { audit, recorded } = await this.open(input);
    const part = recorded && partNamed(recorded, change);
    if (!part) return undefined;
    const places = commentPlaces(
      part,
      recorded,
      isShown(part) ? audit.verdicts : [],
      change.since !== undefined,
    );
    return { ...diffOfPart(part, recorded), ...(places && { commentPlaces: places }) };
  }

  /** The file as it was before a change. */
  async changeContext(input: AuditInput, change: ChangeRef): Promise<string[] | undefined> {
    const { recorded } = await this.open(input);
    const part = recorded && partNamed(recorded, change);
    return part && (isShown(part) ? recordedSide(part.span, recorded.recording, 'before') : []);
  }

  /** Returns nothing unless the call is a check of the Team's own. */
  async checkOutput(input: AuditInput, source: Citation): Promise<CheckOutput | undefined> {
    return (await (await this.open(input)).team.outputsOf([source])).get(source);
  }

  async withQuotes(input: AuditInput, taskId: string, comments: LineComment[]): Promise<LineComment[]> {
    const current = await this.open(input);
    return Promise.all(comments.map((comment) => withQuote(comment, taskId, current)));
  }

  async digest(input: AuditInput): Promise<AuditDigest> {
    const { audit, recorded } = await this.open(input);
    return digestOf(audit, recorded?.parts ?? []);
  }

  /** As Base64, which the API sends on as it is. */
  async bundle(input: AuditInput, sessionIds: SessionIds): Promise<string> {
    const { team } = await this.open(input);
    return Buffer.from(await writeBundle(team, input, sessionIds)).toString('base64');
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
    const unpassed = audit.commands.filter(({ isCheck, result }) => isCheck && result !== 'passed');
    const outputOf = await team.outputsOf(unpassed.map(({ source }) => source));
    const commands = audit.commands.map((run) =>
      outputOf.has(run.source) ? { ...run, output: outputOf.get(run.source) } : run,
    );
    if (!recorded) return { ...audit, writes, commands, logs };
    const [changes, teamChanges] = [
      withDiffs(audit.changes, recorded),
      withDiffs(audit.teamChanges, recorded),
    ];
    return { ...audit, writes, commands, changes, teamChanges, logs };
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
