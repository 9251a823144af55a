/**
 * The one way in which a page hears of changes: a stream, and polling where it cannot have one. A browser allows six
 * connections to a server across all its tabs, and a stream holds one for good. So only a few visible tabs stream.
 */
import { outageOf, type Outage } from './outage';

interface StreamEvents {
  onStarted: () => void;
  onError: () => void;
  onComplete: () => void;
  onConnectionStateChange: (state: { error: Error | null }) => void;
}

export interface Updates {
  /** Fetches what has changed since the last update. It is also the probe that says why a stream broke. */
  poll: (timeout: AbortSignal) => Promise<void>;
  subscribe: (events: StreamEvents) => { unsubscribe: () => void };
  /** Called with nothing once an outage is over. */
  onOutage: (outage?: Outage) => void;
}

const STREAM_SLOTS = 3;
const POLL_MS = 1000;
const POLL_TIMEOUT_MS = 8000;
/** A proxy that buffers lets nothing of a stream through, so one that has not begun by then gives way to polling. */
const STREAM_START_MS = 3000;
const STREAM_RETRY_MS = 60_000;

export async function keepCurrent(updates: Updates, signal: AbortSignal): Promise<void> {
  let outage: Outage | undefined;
  let pollUntil = 0;
  /** Set when a stream has timed out: the page was out of date for all that time. */
  let silentSince: number | undefined;

  async function poll(): Promise<boolean> {
    const since = silentSince ?? Date.now();
    const before = outage;
    silentSince = undefined;
    outage = await updates.poll(AbortSignal.timeout(POLL_TIMEOUT_MS)).then(
      () => undefined,
      (error: unknown) => outageOf(error, before?.since ?? since),
    );
    if (outage ?? before) updates.onOutage(outage);
    return !outage;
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
      const subscription = updates.subscribe({
        onStarted: () => clearTimeout(unstarted),
        onError: end,
        onComplete: end,
        onConnectionStateChange: ({ error }) => {
          if (!error) return;
          // tRPC says how long it waited only in this message.
          const waitedMs = /^Timeout of (\d+)ms/.exec(error.message)?.[1];
          if (waitedMs) silentSince = Date.now() - Number(waitedMs);
          end();
        },
      });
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
    const streamed = await navigator.locks.request(`stream-${slot}`, { ifAvailable: true }, async (lock) => {
      if (lock) await stream();
      return lock !== null;
    });
    if (streamed) return;
  }
}
