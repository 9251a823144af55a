/** The rows of the Teams page. A row is derived again only when something that it rests on may have changed. */
import { isDeepEqual } from 'remeda';
import { isAbandoned } from '@/lib/team/attention';
import { deriveTeam } from '@/lib/team/derive';
import type { SessionHeader } from '@/lib/session/events';
import { compareTeams, summarizeTeam, type TeamSummary } from '@/lib/team/summary';
import type { AssembledTeam } from './assemble-team';
import { WRITE_GRACE_MS } from '@/server/sources/log-warnings';

export interface SummaryInputs {
  /** Nothing if the session does not lead a Team. */
  assemble: (id: string) => AssembledTeam | undefined;
  /** Whatever a Team rests on besides its logs and the time, as data that can be compared. */
  contextOf: (id: string) => unknown;
}

/** Attention and warnings depend on the time, but their thresholds are far coarser than this. */
export const RECHECK_MS = 5000;

export class TeamSummaries {
  private readonly rows = new Map<string, { summary: TeamSummary; context: unknown }>();
  private readonly teamsByMember = new Map<string, string[]>();
  private readonly stale = new Set<string>();
  /** When to look again at the Teams that time alone can change. */
  private readonly recheckAt = new Map<string, number>();
  private contextChanged = false;
  private sorted?: TeamSummary[];

  constructor(private readonly inputs: SummaryInputs) {}

  onLog({ id, parentId }: SessionHeader, leadsTeam: boolean): void {
    if (leadsTeam) this.stale.add(id);
    for (const memberId of [id, parentId ?? id])
      for (const teamId of this.teamsByMember.get(memberId) ?? []) this.stale.add(teamId);
  }

  onContext(): void {
    this.contextChanged = true;
  }

  /** The very same array for as long as no row differs. */
  current(): TeamSummary[] {
    const now = Date.now();
    for (const [id, time] of this.recheckAt) if (now >= time) this.stale.add(id);
    for (const [id, { context }] of this.contextChanged ? this.rows : [])
      if (!isDeepEqual(context, this.inputs.contextOf(id))) this.stale.add(id);
    this.contextChanged = false;
    for (const id of this.stale) this.derive(id, now);
    this.stale.clear();
    return (this.sorted ??= [...this.rows.values()].map(({ summary }) => summary).sort(compareTeams));
  }

  private derive(id: string, now: number): void {
    const team = this.inputs.assemble(id);
    this.recheckAt.delete(id);
    if (!team) {
      if (this.rows.delete(id)) this.sorted = undefined;
      return;
    }
    const { record, sessions } = team;
    const summary = summarizeTeam(deriveTeam(record, now));
    const earlier = this.rows.get(id)?.summary;
    const unchanged = earlier && isDeepEqual(earlier, summary);
    if (!unchanged) this.sorted = undefined;
    this.rows.set(id, { summary: unchanged ? earlier : summary, context: this.inputs.contextOf(id) });
    for (const member of record.members) {
      const teamIds = this.teamsByMember.get(member.id) ?? [];
      if (!teamIds.includes(id)) this.teamsByMember.set(member.id, [...teamIds, id]);
    }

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
