/** The list of Teams, and what needs the Lead in each. Both are kept current whether or not a page is open. */
import { randomUUID } from 'node:crypto';
import { isDeepEqual } from 'remeda';
import type { AttentionItem } from '@/lib/team/model';
import type { TeamSummary } from '@/lib/team/summary';
import type { Change } from '@/server/changes';
import { repeat } from '@/server/repeat';
import type { Census, TeamHub } from './hub';
import { RECHECK_MS, TeamSummaries } from './team-summaries';

export interface TeamList extends Census {
  /** Stays the same for as long as the rest does. */
  version: string;
  teams: TeamSummary[];
}

/** A board's own update goes out first, and a busy Team's row is not derived for each of its events. */
const PAUSE_MS = { first: 50, between: 1000 };

export class TeamListing {
  private readonly summaries: TeamSummaries;
  private last?: TeamList;
  private census?: { counted: Census; at: number };
  private derivedAt = -Infinity;
  private timer?: NodeJS.Timeout;

  constructor(private readonly hub: TeamHub) {
    this.summaries = new TeamSummaries(hub);
    hub.changes.listen((change) => this.onChange(change), hub.closed);
    hub.closed.addEventListener('abort', () => clearTimeout(this.timer));
    // Time alone changes what needs the Lead.
    repeat(
      () => void this.current(),
      () => RECHECK_MS,
      hub.closed,
    );
  }

  current(): TeamList {
    clearTimeout(this.timer);
    this.timer = undefined;
    if (!this.census || Date.now() - this.census.at >= RECHECK_MS)
      this.census = { counted: this.hub.census(), at: Date.now() };
    const { teams, changes } = this.summaries.current();
    const list = { version: this.last?.version ?? '', teams, ...this.census.counted };
    const inboxChanged = changes.some(({ topics }) => topics.includes('attention'));
    if (inboxChanged || list.scanning !== this.last?.scanning) changes.push({ topics: ['inbox'] });
    if (inboxChanged || !isDeepEqual(list, this.last)) {
      list.version = randomUUID();
      changes.push({ topics: ['list'] });
    }
    this.last = list;
    if (teams.length > 0) this.derivedAt = performance.now();
    for (const change of changes) this.hub.changes.tell(change);
    return list;
  }

  /** For those who wait on the topic `list`. Deriving it for each of them would undo the pause. */
  latest(): TeamList {
    return this.last ?? this.current();
  }

  /** Gives the list a new version, which makes a Teams page ask for what it shows beside it. */
  touch(): void {
    this.last = undefined;
    this.current();
  }

  /** As last derived, and without what is snoozed. The topic `attention` says when it changes. */
  attentionOf(teamId: string): AttentionItem[] {
    return this.summaries.attentionOf(teamId);
  }

  private onChange({ topics, teamId }: Change): void {
    if (!topics.includes('board')) return;
    this.census = undefined;
    this.summaries.markStale(teamId);
    const pause = Math.max(PAUSE_MS.first, this.derivedAt + PAUSE_MS.between - performance.now());
    this.timer ??= setTimeout(() => this.current(), pause).unref();
  }
}
