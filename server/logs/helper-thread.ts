/** The thread that helps with one long log at a time, and ends with it. */
import { availableParallelism } from 'node:os';
import { Worker, type MessagePort } from 'node:worker_threads';
import { createBirpc } from 'birpc';
import { parseBatch, type HelperSource, type ParseHelper } from './parse-ahead';

type Helper = Pick<ParseHelper, 'parseBatch'>;

interface Parent {
  ready: () => void;
}

/** A shorter log is read before a thread has paid for its start. */
const MIN_STORED_BYTES = 8 * 1024 * 1024;
/** Its garbage is buffers outside the heap, which only a small heap collects soon enough. */
const resourceLimits = { maxYoungGenerationSizeMb: 6 };

export function helperThreads(workerFile: URL): HelperSource {
  let taken = false;
  return (storedBytes) => {
    if (taken || storedBytes < MIN_STORED_BYTES || availableParallelism() < 2) return undefined;
    taken = true;
    let ready = false;
    const worker = new Worker(workerFile, { workerData: { helps: true }, resourceLimits });
    const remote = createBirpc<Helper, Parent>(
      { ready: () => (ready = true) },
      {
        post: (message) => worker.postMessage(message),
        on: (listener) => worker.on('message', listener),
        timeout: -1,
      },
    );
    function stop(): void {
      ready = false;
      remote.$close();
      void worker.terminate();
    }
    worker.on('error', stop).on('exit', () => (taken = false));
    return { isReady: () => ready, parseBatch: remote.parseBatch, stop };
  };
}

export function serveHelping(port: MessagePort): void {
  const parent = createBirpc<Parent, Helper>(
    { parseBatch },
    { post: (message) => port.postMessage(message), on: (listener) => port.on('message', listener) },
  );
  void parent.ready.asEvent();
}
