/** The rows of the Teams page. A row is derived again only when something that it rests on may have changed. */
import { isDeepEqual } from 'remeda';
import { isAbandoned } from '@/lib/team/attention';
import { deriveTeam } from '@/lib/team/derive';
import type { AttentionItem } from '@/lib/team/model';
import { askingItems, compareTeams, summarizeTeam, type TeamSummary } from '@/lib/team/summary';
import type { Change } from '@/server/changes';
import { WRITE_GRACE_MS } from '@/server/sources/log-warnings';
import type { TeamHub } from './hub';

/** Attention and warnings depend on the time, but their thresholds are far coarser than this. */
export const RECHECK_MS = 5000;

interface Row {
  summary: TeamSummary;
  attention: AttentionItem[];
  context: unknown;
}

export class TeamSummaries {
  private readonly rows = new Map<string, Row>();
  private readonly stale: Set<string>;
  /** When to look again at the Teams that time alone can change. */
  private readonly recheckAt = new Map<string, number>();
  private contextChanged = false;
  private sorted?: TeamSummary[];

  constructor(private readonly hub: TeamHub) {
    this.stale = new Set(hub.teamIds());
  }

  /** With no id, any Team's context may have changed. */
  markStale(teamId?: string): void {
    if (teamId === undefined) this.contextChanged = true;
    else this.stale.add(teamId);
  }

  attentionOf(teamId: string): AttentionItem[] {
    return this.rows.get(teamId)?.attention ?? [];
  }

  /** `teams` is the very same array for as long as no row differs. `changes` are since the last call. */
  current(): { teams: TeamSummary[]; changes: Change[] } {
    const now = Date.now();
    for (const [id, time] of this.recheckAt) if (now >= time) this.stale.add(id);
    for (const [id, { context }] of this.contextChanged ? this.rows : [])
      if (!isDeepEqual(context, this.hub.contextOf(id))) this.stale.add(id);
    this.contextChanged = false;
    const changes = [...this.stale].flatMap((id) => {
      const before = this.rows.get(id);
      this.derive(id, now);
      return changesBetween(before, this.rows.get(id), id);
    });
    this.stale.clear();
    this.sorted ??= [...this.rows.values()].map(({ summary }) => summary).sort(compareTeams);
    return { teams: this.sorted, changes };
  }

  private derive(id: string, now: number): void {
    const team = this.hub.leadsTeam(id) ? this.hub.assemble(id) : undefined;
    this.recheckAt.delete(id);
    if (!team) {
      if (this.rows.delete(id)) this.sorted = undefined;
      return;
    }
    const { record, sessions } = team;
    const derived = deriveTeam(record, now);
    const summary = summarizeTeam(derived);
    const earlier = this.rows.get(id)?.summary;
    const unchanged = earlier && isDeepEqual(earlier, summary);
    if (!unchanged) this.sorted = undefined;
    this.rows.set(id, {
      summary: unchanged ? earlier : summary,
      attention: askingItems(derived),
      context: this.hub.contextOf(id),
    });

    const abandoned = isAbandoned(record, now);
    const justWritten = sessions.some(
      ({ log, lastEventAt }) => now - Math.max(log.found.modifiedAt, lastEventAt) <= WRITE_GRACE_MS,
    );
    if (!abandoned || justWritten) this.recheckAt.set(id, now + RECHECK_MS);
    // The count of what needs attention rests on the members' logs, so a Team that is still at work needs them.
    if (!abandoned && record.tasks.some(({ status }) => status !== 'completed'))
      for (const { log } of sessions) void log.open();
  }
}

function changesBetween(before: Row | undefined, after: Row | undefined, teamId: string): Change[] {
  const keysOf = (row?: Row): string[] => row?.attention.map(({ key }) => key) ?? [];
  const changes: Change[] = [];
  if (!isDeepEqual(keysOf(before), keysOf(after))) changes.push({ teamId, topics: ['attention'] });
  // A Team that has stopped no longer claims its scopes.
  if (before && after && before.summary.stoppedWithOpen !== after.summary.stoppedWithOpen)
    changes.push({ beside: after.summary, topics: ['neighbours'] });
  return changes;
}
