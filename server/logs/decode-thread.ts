/** The thread that helps with one long log at a time, and ends with it. */
import { availableParallelism } from 'node:os';
import { Worker, type MessagePort } from 'node:worker_threads';
import { createBirpc } from 'birpc';
import { decodeBatch, type DecodedBatch, type HelperSource } from './decode-ahead';

interface Helper {
  decodeBatch: typeof decodeBatch;
}

interface Parent {
  ready: () => void;
}

/** A shorter log is read before a thread has paid for its start. */
const MIN_STORED_BYTES = 8 * 1024 * 1024;
/** Its garbage is buffers outside the heap, which only a small heap collects soon enough. */
const resourceLimits = { maxYoungGenerationSizeMb: 1 };

export function decodeThreads(workerFile: URL): HelperSource {
  let taken = false;
  return (storedBytes) => {
    if (taken || storedBytes < MIN_STORED_BYTES || availableParallelism() < 2) return undefined;
    taken = true;
    let ready = false;
    const worker = new Worker(workerFile, { workerData: { decodes: true }, resourceLimits });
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
    return {
      decode: async (bytes, frames) =>
        ready ? remote.decodeBatch(bytes, frames).catch(() => undefined) : undefined,
      stop,
    };
  };
}

export function serveDecoding(port: MessagePort): void {
  const parent = createBirpc<Parent, Helper>(
    { decodeBatch },
    {
      // birpc puts a call's result in `r`.
      post: (message: { r?: DecodedBatch }) =>
        port.postMessage(message, message.r && [message.r.content.buffer as ArrayBuffer]),
      on: (listener) => port.on('message', listener),
    },
  );
  void parent.ready.asEvent();
}
