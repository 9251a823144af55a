import { messageOf } from '@/lib/errors';
import { printable } from './printable';

/** Runs `work` again and again, with a pause after each run, until `signal` aborts. A failure does not stop it. */
export function repeat(work: () => Promise<void> | void, pauseMs: () => number, signal: AbortSignal): void {
  let lastFailure: string | undefined;
  let timer = setTimeout(run, pauseMs()).unref();
  signal.addEventListener('abort', () => clearTimeout(timer), { once: true });

  function report(error: unknown): void {
    if (messageOf(error) !== lastFailure) console.error(printable(messageOf(error)));
    lastFailure = messageOf(error);
  }

  function run(): void {
    if (signal.aborted) return;
    void Promise.resolve()
      .then(work)
      .catch(report)
      .finally(() => (timer = setTimeout(run, pauseMs()).unref()));
  }
}
