/** Every Team that the dashboard can see. The pages, the API and the CLI all read from here. */
import { randomUUID } from 'node:crypto';
import { isDeepEqual, sumBy, uniqueBy } from 'remeda';
import { deriveTeam } from '@/lib/team/derive';
import { leadsTeam } from '@/lib/session/fold';
import type { Team, Warning } from '@/lib/team/model';
import { compareTeams, type TeamSummary } from '@/lib/team/summary';
import type { LogReader } from '@/server/logs/reader';
import type { Records } from '@/server/records/records';
import type { Settings } from '@/server/records/settings';
import type { Verdicts } from '@/server/records/verdicts';
import { assembleTeam, type AssembledTeam } from './assemble-team';
import type { FollowedLog } from '@/server/sources/followed-log';
import type { SourceSpec } from '@/server/sources/source-spec';
import { Source } from '@/server/sources/source';
import { sourceWarnings } from '@/server/sources/source-warnings';
import { SessionIndex, type IndexedSession } from '@/server/sources/session-index';
import { TeamFeed } from './team-feed';
import { RECHECK_MS, TeamSummaries } from './team-summaries';

export interface TeamList {
  /** Stays the same for as long as the rest does. */
  version: string;
  teams: TeamSummary[];
  warnings: Warning[];
  /** True until every log has been read once. */
  scanning: boolean;
  /** How many logs have been found, and how many of those have been read. */
  progress: { read: number; found: number };
  sessionCount: number;
  sources: { path: string; isHome: boolean; connected: boolean }[];
}

/** A feed outlives its last subscriber for this long, so that a reconnect can resume. */
const FEED_LINGER_MS = 5 * 60 * 1000;

export class TeamHub {
  readonly settings: Settings;
  readonly verdicts: Verdicts;
  private readonly sources = new Set<Source>();
  private readonly starting = new Set<Promise<void>>();
  private readonly index = new SessionIndex();
  private readonly feeds = new Map<string, TeamFeed>();
  private readonly summaries = new TeamSummaries({
    assemble: (id) => (this.leadsTeam(id) ? this.assemble(id) : undefined),
    contextOf: (id) => this.contextOf(id),
  });
  private lastList?: TeamList;
  /** What takes a look at every log is kept until one changes. */
  private census?: { sessionCount: number; warnings?: Warning[]; takenAt: number };

  /** With `follow`, the hub keeps up with changes until it is closed. Without, it reads once. */
  constructor(
    private readonly reader: LogReader,
    private readonly records: Records,
    private readonly follow: boolean,
  ) {
    this.settings = records.settings;
    this.verdicts = records.verdicts;
  }

  /** Resolves once the source has been read. Its Teams appear one by one before that. */
  async add(spec: SourceSpec): Promise<Source> {
    const source: Source = new Source(spec, this.reader, {
      onLog: (log) => this.onLog(log, source),
      onContext: () => this.publishAll(),
    });
    this.sources.add(source);
    const started = source.start(this.follow && !spec.dropped);
    // A drop is no part of the first scan, so it neither holds up other readers nor changes their pages.
    if (!spec.dropped) this.starting.add(started);
    await started.finally(() => this.starting.delete(started));
    return source;
  }

  /** Forgets a source in which no session was found. */
  discard(source: Source): void {
    source.close();
    this.sources.delete(source);
    this.census = undefined;
  }

  close(): void {
    for (const source of this.sources) source.close();
    for (const feed of this.feeds.values()) feed.close();
  }

  list(): TeamList {
    const sources = [...this.sources];
    const scanning = this.starting.size > 0;
    if (!this.census || Date.now() - this.census.takenAt >= RECHECK_MS) {
      const sessionCount = sumBy(sources, ({ logs }) => [...logs.values()].filter((log) => log.state).length);
      this.census = { sessionCount, takenAt: Date.now() };
    }
    const found = sumBy(sources, ({ logs }) => logs.size);
    const served = sources.filter(({ spec }) => !spec.dropped);
    const list: TeamList = {
      version: this.lastList?.version ?? '',
      teams: this.summaries.current(),
      warnings: scanning ? [] : (this.census.warnings ??= this.warningsOf(served)),
      scanning,
      progress: { read: found - sumBy(sources, ({ unread }) => unread), found },
      sessionCount: this.census.sessionCount,
      sources: sources.map(({ spec, bridges, hasBridge }) => ({
        path: spec.name,
        isHome: bridges !== undefined,
        connected: hasBridge,
      })),
    };
    if (!isDeepEqual(list, this.lastList)) list.version = randomUUID();
    return (this.lastList = list);
  }

  /** Resolves once every log has been read once. */
  async scanned(): Promise<void> {
    await Promise.all(this.starting);
  }

  warningsOf(sources: Source[]): Warning[] {
    return sources.flatMap((source) => sourceWarnings(source, this.index));
  }

  /** Every Team in full, with every warning. */
  async status(): Promise<{ teams: Team[]; warnings: Warning[] }> {
    await this.scanned();
    const teamIds = this.index.ids().filter((id) => this.leadsTeam(id));
    const opened = await Promise.all(teamIds.map((id) => this.open(id)));
    const teams = opened.flatMap((team) => (team ? deriveTeam(team.record) : [])).sort(compareTeams);
    const warnings = [...this.warningsOf([...this.sources]), ...teams.flatMap((team) => team.warnings)];
    return { teams, warnings: uniqueBy(warnings, ({ message }) => message) };
  }

  /**
   * A Team with its members' logs read. Returns nothing if no source holds it. Until `scanned`, its neighbours and
   * any subagent that no log of the Team names may be missing.
   */
  async open(teamId: string): Promise<AssembledTeam | undefined> {
    const early = this.starting.size > 0 && (await this.openAhead(teamId));
    if (early) return early;
    await this.scanned();
    // A script can know of a new Team before the watcher does.
    if (!this.leadOf(teamId)) await Promise.all([...this.sources].map((source) => source.catchUp()));
    return this.leadOf(teamId) && this.openSession(teamId);
  }

  /** Reads one Team ahead of the first scan. Returns nothing if only the rest of the scan can complete it. */
  private async openAhead(teamId: string): Promise<AssembledTeam | undefined> {
    const sources = [...this.sources].filter(({ spec }) => !spec.dropped);
    const asked = new Set<string>();
    for (let ids = [teamId]; ;) {
      for (const id of ids) asked.add(id);
      await Promise.all(sources.map((source) => source.readAhead(ids)));
      const team = this.leadOf(teamId) && (await this.openSession(teamId));
      // Beside a store the files are stale, and the store is read after them.
      if (!team || team.lead.source.sqliteStore) return undefined;
      const { members, warnings } = team.record;
      ids = members.map(({ id }) => id).filter((id) => !asked.has(id));
      if (ids.length === 0)
        return warnings.some(({ code }) => code === 'MEMBER_LOG_MISSING') ? undefined : team;
    }
  }

  /** A root session with its descendants' logs read, whether or not it leads a Team. */
  async openSession(id: string): Promise<AssembledTeam | undefined> {
    for (;;) {
      const root = this.index.get(id);
      const team = root && assembleTeam(root, this.index, this.records);
      const unopened = (team?.sessions ?? [])
        .flatMap(({ log, state }) => [log, ...this.index.unreadRivals(state.header.id)])
        .filter(({ opened }) => !opened);
      if (unopened.length === 0) return team;
      // Each log that is opened can name more descendants.
      await Promise.all(unopened.map((log) => log.open()));
    }
  }

  async feed(teamId: string): Promise<TeamFeed | undefined> {
    if (!this.feeds.has(teamId)) {
      const team = await this.open(teamId);
      if (team && !this.feeds.has(teamId)) this.feeds.set(teamId, new TeamFeed(team.record));
      this.publish(teamId);
    }
    return this.feeds.get(teamId);
  }

  /** A Team from what has been read so far. */
  assemble(teamId: string): AssembledTeam | undefined {
    const lead = this.leadOf(teamId);
    return lead && assembleTeam(lead, this.index, this.records);
  }

  /** The Team that a session leads or works in. */
  teamIdOf(sessionId: string): string | undefined {
    const rootId = this.index.rootIdOf(sessionId);
    return rootId !== undefined && this.leadsTeam(rootId) ? rootId : undefined;
  }

  /** Whether any log that has been found is this session's. */
  hasSession(id: string): boolean {
    return this.index.has(id);
  }

  /** The other root sessions of the same source with exactly this Team's cwd, except archived ones. */
  sameWorkspace({ record, lead }: AssembledTeam): AssembledTeam[] {
    if (record.cwd === null) return [];
    return this.index.rootIdsIn(record.cwd).flatMap((id) => {
      const session = this.index.get(id, lead);
      if (id === record.id || session?.source !== lead.source || session.log.vanished) return [];
      const { cwd, parentId } = session.state.header;
      const isNeighbour = cwd === record.cwd && parentId === undefined && !session.source.archivedIds.has(id);
      return isNeighbour ? assembleTeam(session, this.index, this.records) : [];
    });
  }

  private leadOf(teamId: string): IndexedSession | undefined {
    const lead = this.index.get(teamId);
    // A Team that is being watched stays one, even if its log has shrunk to before its first task.
    return lead && (leadsTeam(lead.state) || this.feeds.has(teamId)) ? lead : undefined;
  }

  private leadsTeam(id: string): boolean {
    const session = this.index.get(id);
    return session !== undefined && leadsTeam(session.state);
  }

  private contextOf(teamId: string): unknown {
    const source = this.index.get(teamId)?.source;
    const { link, presence } = source?.reach(teamId) ?? {};
    return [
      link,
      presence,
      source?.archivedIds.has(teamId),
      source?.sqliteStore,
      // This decides which copy of a log counts.
      [...this.sources].filter(({ hasBridge }) => hasBridge).map(({ spec }) => spec.name),
      this.settings.thresholds,
      this.settings.snoozesOf(teamId),
      this.verdicts.of(teamId).length,
    ];
  }

  private onLog(log: FollowedLog, source: Source): void {
    this.index.add(log, source);
    this.census = undefined;
    if (log.state) this.summaries.onLog(log.state.header, leadsTeam(log.state));
    const header = log.state?.header;
    for (const rival of header ? this.index.unreadRivals(header.id) : []) void rival.open();
    for (const [teamId, feed] of this.feeds) {
      if (feed.includes(header?.id) || feed.includes(header?.parentId)) this.publish(teamId);
    }
  }

  /** Takes in the settings and verdicts that another dashboard has stored in the same data folder. */
  async refreshRecords(): Promise<void> {
    if (await this.records.refresh()) this.publishAll();
  }

  /** For a change that may concern any Team: presence, the archive or the settings. */
  publishAll(): void {
    this.census = undefined;
    this.summaries.onContext();
    for (const [teamId, feed] of this.feeds) {
      if (feed.subscribers === 0 && Date.now() - feed.lastUsedAt > FEED_LINGER_MS) this.feeds.delete(teamId);
      else this.publish(teamId);
    }
  }

  private publish(teamId: string): void {
    const team = this.assemble(teamId);
    if (!team) return;
    this.feeds.get(teamId)?.publish(team.record);
    for (const { log, source } of team.sessions) {
      void log.open();
      source.watchClosely(log);
    }
  }
}
