/** The attention items that stand now, and for how long each has been seen without a break. */
import { inLocale } from '@/lib/i18n/locale';
import { deriveTeam } from '@/lib/team/derive';
import type { AttentionItem, ContactState } from '@/lib/team/model';
import type { TeamSummary } from '@/lib/team/summary';
import { DEFAULT_THRESHOLDS, MINUTE_MS } from '@/lib/team/thresholds';
import type { Webhook } from '@/server/records/webhooks';
import type { TeamHub } from '@/server/teams/hub';
import type { TeamListing } from '@/server/teams/team-listing';
import { alertOf, itemIdOf, type Alert } from './alert';
import type { Candidate, Timing } from './schedule';

interface Sighting {
  id: string;
  at: number;
  contact: ContactState;
}

export class StandingItems {
  /** By Team, and then by the item's key. */
  private readonly seen = new Map<string, Map<string, Sighting>>();

  constructor(
    private readonly hub: TeamHub,
    private readonly listing: TeamListing,
    private readonly timing: Timing,
  ) {
    hub.changes.listen(({ topics, teamId }) => {
      if (teamId !== undefined && topics.includes('attention')) this.forgetEnded(teamId);
    }, hub.closed);
  }

  /** Those that this webhook may be told of, whether or not it has been. None while logs are first read. */
  candidatesFor({ addedAt }: Webhook): Candidate[] {
    const { teams, scanning } = this.listing.latest();
    if (scanning) return [];
    return teams.flatMap((team) =>
      this.listing.attentionOf(team.id).flatMap((item) => {
        if (isOld(team, item, addedAt) || this.isForReview(team)) return [];
        const { id, at, contact } = this.sight(team, item.key);
        const settledAt = at + this.timing.settleMs[contact === 'live' ? 'live' : 'other'];
        return { id, teamId: team.id, settledAt };
      }),
    );
  }

  /** The id of every item that stands, once the logs that it may rest on have been read. */
  async allIds(): Promise<string[]> {
    await this.hub.scanned();
    const atWork = this.listing
      .current()
      .teams.filter(({ stoppedWithOpen }) => stoppedWithOpen === undefined);
    await Promise.all(atWork.map(({ id }) => this.hub.open(id)));
    return this.listing
      .current()
      .teams.flatMap(({ id }) => this.listing.attentionOf(id).map(({ key }) => itemIdOf(id, key)));
  }

  /** Derives them again from all of their Teams' logs, in the webhook's language. Any that has ended is left out. */
  async alertsOf(items: Candidate[], { locale, origin }: Webhook): Promise<Alert[]> {
    const ids = new Set(items.map(({ id }) => id));
    const teamIds = new Set(items.map(({ teamId }) => teamId));
    const teams = await Promise.all([...teamIds].map((id) => this.hub.open(id)));
    return inLocale(locale, () =>
      teams
        .flatMap((team) => (team ? deriveTeam(team.record) : []))
        .flatMap((team) => team.attention.map((item) => alertOf(team, item, origin)))
        .filter(({ id }) => ids.delete(id)),
    );
  }

  /** What an item rests on changes with the contact, so it has to settle again. */
  private sight({ id: teamId, link }: TeamSummary, key: string): Sighting {
    const ofTeam = this.seen.get(teamId) ?? new Map<string, Sighting>();
    let sighting = ofTeam.get(key);
    if (sighting?.contact !== link.state)
      sighting = { id: itemIdOf(teamId, key), at: Date.now(), contact: link.state };
    this.seen.set(teamId, ofTeam.set(key, sighting));
    return sighting;
  }

  private forgetEnded(teamId: string): void {
    const ofTeam = this.seen.get(teamId);
    if (!ofTeam) return;
    const keys = new Set(this.listing.attentionOf(teamId).map(({ key }) => key));
    for (const key of ofTeam.keys()) if (!keys.has(key)) ofTeam.delete(key);
    if (ofTeam.size === 0) this.seen.delete(teamId);
  }

  /** A reviewer can drop any log, and must not be able to write to the Lead's channel that way. */
  private isForReview({ id, link }: TeamSummary): boolean {
    const lead = link.state === 'copy' ? this.hub.assemble(id)?.lead : undefined;
    return Boolean(lead?.source.spec.dropped || lead?.log.found.bundle);
  }
}

/** Of a Team that has long stopped, or that was already still when the webhook was added but is served only now. */
function isOld({ updatedAt, thresholds }: TeamSummary, { since }: AttentionItem, addedAt: number): boolean {
  const lastNews = Math.max(updatedAt, since);
  const { stopped, quiet, unclaimed, abandoned } = thresholds;
  // Time alone can raise an item for this long after a Team's last event.
  const longestWait = Math.max(stopped, quiet, unclaimed, DEFAULT_THRESHOLDS.quiet) * MINUTE_MS;
  return (
    lastNews + longestWait < addedAt || lastNews + Math.max(abandoned * MINUTE_MS, longestWait) < Date.now()
  );
}
