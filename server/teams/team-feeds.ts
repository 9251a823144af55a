/** The feed of each Team that someone watches. Such a Team's logs are followed closely, until nobody does. */
import { STALE_TOPICS } from '@/lib/team/delta';
import { concerns, type Change } from '@/server/changes';
import { repeat } from '@/server/repeat';
import type { IndexedSession } from '@/server/sources/session-index';
import type { TeamHub } from './hub';
import { TeamFeed } from './team-feed';

/** A feed outlives its last reader for this long, so that a reconnect can resume. */
export const FEED_LINGER_MS = 5 * 60 * 1000;
const SWEEP_MS = 30_000;

interface Watched {
  feed: TeamFeed;
  /** Ends the close watch on each of its logs. */
  releases: Map<IndexedSession['log'], () => void>;
}

export class TeamFeeds {
  private readonly watched = new Map<string, Watched>();

  constructor(
    private readonly hub: TeamHub,
    private readonly onWatched?: (teamId: string) => void,
  ) {
    hub.changes.listen((change) => this.onChange(change), hub.closed);
    hub.closed.addEventListener('abort', () => [...this.watched.keys()].forEach((id) => this.drop(id)));
    repeat(
      () => this.dropUnwatched(),
      () => SWEEP_MS,
      hub.closed,
    );
  }

  /** Returns nothing if no source holds the Team. */
  async of(teamId: string): Promise<TeamFeed | undefined> {
    if (!this.watched.has(teamId)) {
      const team = await this.hub.open(teamId);
      if (team && !this.watched.has(teamId))
        this.watched.set(teamId, { feed: new TeamFeed(team.record), releases: new Map() });
      this.publish(teamId);
      if (team) this.onWatched?.(teamId);
    }
    return this.watched.get(teamId)?.feed;
  }

  dropUnwatched(): void {
    for (const [teamId, { feed }] of this.watched)
      if (feed.subscribers === 0 && Date.now() - feed.lastUsedAt > FEED_LINGER_MS) this.drop(teamId);
  }

  private onChange(change: Change): void {
    const stale = STALE_TOPICS.filter((topic) => change.topics.includes(topic));
    for (const [teamId, { feed }] of this.watched) {
      if (!concerns(change, feed.record)) continue;
      feed.markStale(stale);
      if (change.topics.includes('board')) this.publish(teamId);
    }
  }

  private publish(teamId: string): void {
    const [watched, team] = [this.watched.get(teamId), this.hub.assemble(teamId)];
    if (!watched || !team) return;
    watched.feed.publish(team.record);
    for (const { log, source } of team.sessions) {
      void log.open();
      if (!watched.releases.has(log)) watched.releases.set(log, source.watchClosely(log));
    }
  }

  private drop(teamId: string): void {
    const watched = this.watched.get(teamId);
    this.watched.delete(teamId);
    watched?.feed.close();
    for (const release of watched?.releases.values() ?? []) release();
  }
}
