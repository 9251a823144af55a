import { messageOf } from '@/lib/errors';
import { printable } from './printable';

/** A scan of a large home is repeated less often, so that it takes at most this share of the time. */
const MAX_BUSY_SHARE = 0.003;
const MAX_PAUSE_MS = 180_000;

/** Runs `work` again and again, with a pause after each run, until `signal` aborts. A failure does not stop it. */
export function repeat(
  work: () => Promise<void>,
  pauseMs: number,
  signal: AbortSignal,
  { backOff = true } = {},
): void {
  let lastDuration = 0;
  let lastFailure: string | undefined;
  let timer = setTimeout(run, pauseMs).unref();
  signal.addEventListener('abort', () => clearTimeout(timer), { once: true });

  function report(error: unknown): void {
    if (messageOf(error) !== lastFailure) console.error(printable(messageOf(error)));
    lastFailure = messageOf(error);
  }

  function run(): void {
    if (signal.aborted) return;
    const started = performance.now();
    void work()
      .catch(report)
      .finally(() => {
        // One slow run may only mean that the machine was busy, so it takes two.
        const duration = performance.now() - started;
        const earnedPause = backOff ? Math.min(duration, lastDuration) / MAX_BUSY_SHARE : 0;
        lastDuration = duration;
        timer = setTimeout(run, Math.max(pauseMs, Math.min(earnedPause, MAX_PAUSE_MS))).unref();
      });
  }
}
