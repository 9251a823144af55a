/** Every Team that the dashboard can see. The pages, the API and the CLI all read from here. */
import { setMaxListeners } from 'node:events';
import { isDeepEqual, sumBy, uniqueBy } from 'remeda';
import { leadsTeam, type SessionState } from '@/lib/session/fold';
import { deriveTeam } from '@/lib/team/derive';
import type { AuditDigest, Team, Warning } from '@/lib/team/model';
import { compareTeams } from '@/lib/team/summary';
import { recordingFolder } from '@/plugin/recording-folder';
import { Changes } from '@/server/changes';
import type { LogReader } from '@/server/logs/reader';
import type { Records } from '@/server/records/records';
import type { FollowedLog } from '@/server/sources/followed-log';
import { SessionIndex, type IndexedSession } from '@/server/sources/session-index';
import { Source } from '@/server/sources/source';
import type { SourceSpec } from '@/server/sources/source-spec';
import { sourceWarnings } from '@/server/sources/source-warnings';
import { assembleTeam, type AssembledTeam } from './assemble-team';
import { topicsOfLog } from './log-changes';
import { isNeighbour, reachOf, rootsNear } from './nearby';

/** What the sources hold, and how far they have been read. */
export interface Census {
  warnings: Warning[];
  /** True until every log has been read once. */
  scanning: boolean;
  /** How many logs have been found, and how many of those have been read. */
  progress: { read: number; found: number };
  sessionCount: number;
  sources: { path: string; isHome: boolean; connected: boolean }[];
}

export class TeamHub {
  readonly changes = new Changes();
  private readonly closing = new AbortController();
  readonly closed = this.closing.signal;
  private readonly sources = new Set<Source>();
  private readonly starting = new Set<Promise<void>>();
  private readonly index = new SessionIndex();
  /** The Teams that each session is a member of, among those that have been assembled. */
  private readonly teamsByMember = new Map<string, string[]>();
  private readonly digests = new Map<string, AuditDigest>();

  /** With `follow`, the hub keeps up with changes until it is closed. Without, it reads once. */
  constructor(
    private readonly reader: LogReader,
    private readonly records: Records,
    private readonly follow: boolean,
  ) {
    // Each open stream listens.
    setMaxListeners(0, this.closed);
    records.changes.listen((change) => this.changes.tell(change), this.closed);
  }

  /** Resolves once the source has been read. Its Teams appear one by one before that. */
  async add(spec: SourceSpec): Promise<Source> {
    const source: Source = new Source(spec, this.reader, {
      onLog: (log, before) => this.onLog(log, source, before),
      onPresence: () => this.changes.tell({ topics: ['board', 'neighbours'] }),
      onRecorded: (teamId) => this.changes.tell({ teamId, topics: ['audit'] }),
      onArchive: () => this.changes.tell({ topics: ['board', 'neighbours', 'audit'] }),
      // Some warnings come with time, and some from the scan itself.
      onScanned: () => this.changes.tell({ topics: ['board'] }),
    });
    this.sources.add(source);
    const started = source.start(this.follow && !spec.dropped);
    // A drop is no part of the first scan, so it neither holds up other readers nor changes their pages.
    if (!spec.dropped) this.starting.add(started);
    await started.finally(() => {
      this.starting.delete(started);
      this.changes.tell({ topics: ['board'] });
    });
    return source;
  }

  /** Forgets a source in which no session was found. */
  discard(source: Source): void {
    source.close();
    this.sources.delete(source);
    this.changes.tell({ topics: ['board'] });
  }

  close(): void {
    this.closing.abort();
    for (const source of this.sources) source.close();
  }

  /** This takes a look at every log. */
  census(): Census {
    const sources = [...this.sources];
    const scanning = this.starting.size > 0;
    const found = sumBy(sources, ({ logs }) => logs.size);
    return {
      warnings: scanning ? [] : this.warningsOf(sources.filter(({ spec }) => !spec.dropped)),
      scanning,
      progress: { read: found - sumBy(sources, ({ unread }) => unread), found },
      sessionCount: sumBy(sources, ({ logs }) => [...logs.values()].filter((log) => log.state).length),
      sources: sources.map(({ spec, bridges, hasBridge }) => ({
        path: spec.name,
        isHome: bridges !== undefined,
        connected: hasBridge,
      })),
    };
  }

  teamIds(): string[] {
    return this.index.ids().filter((id) => this.leadsTeam(id));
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
    const opened = await Promise.all(this.teamIds().map((id) => this.open(id)));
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
      const team = root && this.assembleFrom(root);
      const unopened = (team?.sessions ?? [])
        .flatMap(({ log, state }) => [log, ...this.index.unreadRivals(state.header.id)])
        .filter(({ opened }) => !opened);
      if (unopened.length === 0) return team;
      // Each log that is opened can name more descendants.
      await Promise.all(unopened.map((log) => log.open()));
    }
  }

  /** A Team from what has been read so far. */
  assemble(teamId: string): AssembledTeam | undefined {
    const lead = this.leadOf(teamId);
    return lead && this.assembleFrom(lead);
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

  sessionIds(): string[] {
    return this.index.ids();
  }

  /** The other root sessions in this Team's folder, and in those inside and above it. */
  nearby(team: AssembledTeam): AssembledTeam[] {
    return rootsNear(team, this.index).map((root) => assembleTeam(root, this.index, this.records));
  }

  /** Those of them that are its neighbours, by what has been read so far. */
  sameWorkspace(team: AssembledTeam): AssembledTeam[] {
    return this.nearby(team).filter((other) => isNeighbour(other, team));
  }

  leadsTeam(id: string): boolean {
    const session = this.index.get(id);
    return session !== undefined && leadsTeam(session.state);
  }

  workspaceOf(id: string): string | null | undefined {
    return this.index.get(id)?.state.header.cwd;
  }

  /** Where its recording would be, if its logs are in a dsh home. */
  recordingFolderOf(teamId: string): string | undefined {
    const home = this.index.get(teamId)?.source.spec.home;
    return home && recordingFolder(home, teamId);
  }

  /** It comes from the Team's audit, which takes longer than its board may wait. */
  setDigest(teamId: string, digest: AuditDigest): void {
    if (isDeepEqual(digest, this.digests.get(teamId))) return;
    this.digests.set(teamId, digest);
    this.changes.tell({ teamId, topics: ['board'] });
  }

  /** Whatever a Team rests on besides its logs and the time, as data that can be compared. */
  contextOf(teamId: string): unknown {
    const { settings, verdicts, orders } = this.records;
    const source = this.index.get(teamId)?.source;
    const { contact, presence } = source?.reach(teamId) ?? {};
    return [
      contact,
      presence,
      source?.archivedIds.has(teamId),
      source?.sqliteStore,
      // This decides which copy of a log counts.
      [...this.sources].filter(({ hasBridge }) => hasBridge).map(({ spec }) => spec.name),
      settings.thresholds,
      settings.snoozesOf(teamId),
      orders.of(teamId),
      Object.values(verdicts.of(teamId)).map(({ length }) => length),
    ];
  }

  private leadOf(teamId: string): IndexedSession | undefined {
    const lead = this.index.get(teamId);
    // A Team stays one, even if its log has shrunk to before its first task.
    const wasTeam = this.teamsByMember.get(teamId)?.includes(teamId);
    return lead && (wasTeam || leadsTeam(lead.state)) ? lead : undefined;
  }

  private assembleFrom(root: IndexedSession): AssembledTeam {
    const team = assembleTeam(root, this.index, this.records, this.digests.get(root.state.header.id));
    for (const { id } of leadsTeam(root.state) ? team.record.members : []) {
      const teamIds = this.teamsByMember.get(id) ?? [];
      if (!teamIds.includes(team.record.id)) this.teamsByMember.set(id, [...teamIds, team.record.id]);
    }
    return team;
  }

  private onLog(log: FollowedLog, source: Source, before?: SessionState): void {
    this.index.add(log, source);
    const { state } = log;
    // It belongs to no Team, and the list may have to warn of it.
    if (!state) return this.changes.tell({ topics: ['board'] });
    const { id, parentId = id } = state.header;
    for (const rival of this.index.unreadRivals(id)) void rival.open();

    const { own, beside } = topicsOfLog(state, before);
    const rootId = this.index.rootIdOf(id) ?? id;
    const teamIds = [id, parentId].flatMap((memberId) => this.teamsByMember.get(memberId) ?? []);
    for (const teamId of new Set([rootId, ...teamIds])) this.changes.tell({ teamId, topics: own });
    const root = this.index.get(rootId)?.state.header ?? state.header;
    // A new subagent's log is read only if a Team asks for it, so it may have written anywhere.
    const isUnread = !log.opened && this.starting.size === 0;
    const reaches = isUnread ? undefined : reachOf(() => this.index.statesUnder(rootId).concat(before ?? []));
    this.changes.tell({ beside: { id: root.id, cwd: root.cwd, reaches }, topics: beside });
  }
}
