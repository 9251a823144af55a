import { Worker } from 'node:worker_threads';
import { createBirpc } from 'birpc';
import type { LogReader } from './reader';

/** Starts the log reader on its own thread. */
export function startWorkerReader(workerFile: URL): LogReader & { stop: () => Promise<number> } {
  const worker = new Worker(workerFile);
  const remote = createBirpc<LogReader>(
    {},
    {
      post: (message) => worker.postMessage(message),
      on: (listener) => worker.on('message', listener),
      timeout: -1,
    },
  );
  const { readLog, listZipLogs, readDiffs, hashLog } = remote;
  return { readLog, listZipLogs, readDiffs, hashLog, stop: () => worker.terminate() };
}
