/**
 * Runs `work` one call at a time. Calls that arrive during a run share a single further run, so each caller's
 * promise resolves after a run that began after its call.
 */
export function coalesce(work: () => Promise<void>): () => Promise<void> {
  let running: Promise<void> | undefined;
  let queued: Promise<void> | undefined;
  function run(): Promise<void> {
    if (!running) {
      running = work().finally(() => (running = undefined));
      return running;
    }
    const again = (): Promise<void> => {
      queued = undefined;
      return run();
    };
    queued ??= running.then(again, again);
    return queued;
  }
  return run;
}
