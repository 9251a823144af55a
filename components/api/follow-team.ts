/** Keeps one Team up to date, and says when what is too large for its stream has changed. */
import { applyDelta, STALE_TOPICS, type StaleTopic, type TeamUpdate } from '@/lib/team/delta';
import { deriveAttention, deriveTeam } from '@/lib/team/derive';
import type { Team } from '@/lib/team/model';
import { keepCurrent, type Updates } from './keep-current';
import type { Outage } from './outage';
import type { Api } from './trpc';

export interface TeamState {
  /** The last good state. It stays on screen through an outage. */
  team?: Team;
  outage?: Outage;
}

interface TeamListener {
  onState: (state: TeamState) => void;
  onStale: (topic: StaleTopic) => void;
}

export function followTeam(
  api: Api,
  teamId: string,
  { onState, onStale }: TeamListener,
  signal: AbortSignal,
): Promise<void> {
  let team: Team | undefined;
  let lastEventId: string | undefined;

  function publish(next: Team | undefined, outage?: Outage): void {
    team = next;
    if (!signal.aborted) onState({ team, outage });
  }

  function receive({ id, data }: { id: string; data: TeamUpdate }): void {
    lastEventId = id;
    // The server words a snapshot's attention in English.
    if (data.type === 'snapshot') publish(deriveAttention(data.team));
    else if (team && (data.team ?? data.members ?? data.tasks)) publish(applyDelta(team, data));
    (data.type === 'snapshot' ? STALE_TOPICS : data.stale)?.forEach(onStale);
  }

  const updates: Updates = {
    async poll(timeout) {
      if (team)
        return (await api.team.poll.query({ teamId, lastEventId }, { signal: timeout })).forEach(receive);
      // The first answer waits for the logs to be read, however long that takes.
      const { id, record } = await api.team.record.query({ teamId });
      lastEventId = id;
      publish(deriveTeam(record));
    },
    subscribe: (events) => api.team.watch.subscribe({ teamId, lastEventId }, { ...events, onData: receive }),
    onOutage(outage) {
      publish(team, outage);
      // A view may have asked in vain meanwhile.
      if (!outage) STALE_TOPICS.forEach(onStale);
    },
  };
  return keepCurrent(updates, signal);
}
