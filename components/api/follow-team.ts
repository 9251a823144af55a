/**
 * Keeps one Team up to date. A browser allows six connections to a server across all its tabs, and a stream
 * holds one for good. So only a few visible tabs stream, and the rest poll for the same updates.
 */
import { applyDelta, type TeamUpdate } from '@/lib/team/delta';
import { deriveAttention, deriveTeam } from '@/lib/team/derive';
import type { Team } from '@/lib/team/model';
import { outageOf, type Outage } from './outage';
import type { Api } from './trpc';

export interface TeamState {
  /** The last good state. It stays on screen through an outage. */
  team?: Team;
  outage?: Outage;
}

const STREAM_SLOTS = 3;
const POLL_MS = 1000;
const POLL_TIMEOUT_MS = 8000;
/** A proxy that buffers lets nothing of a stream through, so one that has not begun by then gives way to polling. */
const STREAM_START_MS = 3000;
const STREAM_RETRY_MS = 60_000;

export async function followTeam(
  api: Api,
  teamId: string,
  onState: (state: TeamState) => void,
  signal: AbortSignal,
): Promise<void> {
  let state: TeamState = {};
  let lastEventId: string | undefined;
  let pollUntil = 0;
  /** Set when a stream has timed out: the page was out of date for all that time. */
  let silentSince: number | undefined;

  function publish(next: TeamState): void {
    state = next;
    if (!signal.aborted) onState(next);
  }

  function receive({ id, data }: { id: string; data: TeamUpdate }): void {
    lastEventId = id;
    // The server words a snapshot's attention in English.
    publish({
      team:
        data.type === 'snapshot' ? deriveAttention(data.team) : state.team && applyDelta(state.team, data),
    });
  }

  /** Also the probe after a stream breaks: unlike a stream, it says why it failed. */
  async function poll(): Promise<boolean> {
    const since = silentSince ?? Date.now();
    silentSince = undefined;
    try {
      if (state.team) {
        const timeout = AbortSignal.timeout(POLL_TIMEOUT_MS);
        (await api.team.poll.query({ teamId, lastEventId }, { signal: timeout })).forEach(receive);
      } else {
        // The first answer waits for the logs to be read, however long that takes.
        const { id, record } = await api.team.record.query({ teamId });
        receive({ id, data: { type: 'snapshot', team: deriveTeam(record) } });
      }
      if (state.outage) publish({ team: state.team });
      return true;
    } catch (error) {
      publish({ team: state.team, outage: outageOf(error, state.outage?.since ?? since) });
      return false;
    }
  }

  function stream(): Promise<void> {
    return new Promise((resolve) => {
      if (signal.aborted) return resolve();
      const ended = new AbortController();
      const end = (): void => {
        clearTimeout(unstarted);
        ended.abort();
        subscription.unsubscribe();
        resolve();
      };
      const unstarted = setTimeout(() => {
        pollUntil = Date.now() + STREAM_RETRY_MS;
        end();
      }, STREAM_START_MS);
      const subscription = api.team.watch.subscribe(
        { teamId, lastEventId },
        {
          onStarted: () => clearTimeout(unstarted),
          onData: receive,
          onError: end,
          onComplete: end,
          onConnectionStateChange: ({ error }) => {
            if (!error) return;
            // tRPC says how long it waited only in this message.
            const waitedMs = /^Timeout of (\d+)ms/.exec(error.message)?.[1];
            if (waitedMs) silentSince = Date.now() - Number(waitedMs);
            end();
          },
        },
      );
      signal.addEventListener('abort', end, { signal: ended.signal });
      document.addEventListener('visibilitychange', end, { signal: ended.signal });
    });
  }

  while (!signal.aborted) {
    const due = Date.now() + POLL_MS;
    if ((await poll()) && !document.hidden && Date.now() >= pollUntil) await withStreamSlot(stream);
    await new Promise((resolve) => setTimeout(resolve, due - Date.now()));
  }
}

/** Does nothing if other tabs hold every slot. */
async function withStreamSlot(stream: () => Promise<void>): Promise<void> {
  // Locks exist only on localhost and over HTTPS.
  if (!window.isSecureContext) return stream();
  for (let slot = 0; slot < STREAM_SLOTS; slot += 1) {
    const streamed = await navigator.locks.request(
      `team-stream-${slot}`,
      { ifAvailable: true },
      async (lock) => {
        if (lock) await stream();
        return lock !== null;
      },
    );
    if (streamed) return;
  }
}
