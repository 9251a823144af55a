import { Worker } from 'node:worker_threads';
import { createBirpc } from 'birpc';
import type { LogReader } from './reader';

/** What the reader parses is garbage at once, so V8's larger default would only cost memory. */
const resourceLimits = { maxYoungGenerationSizeMb: 6 };

/** Starts the log reader on its own thread. With a data folder, it keeps its cache there. */
export function startWorkerReader(
  workerFile: URL,
  dataDir?: string,
): LogReader & { stop: () => Promise<number> } {
  const worker = new Worker(workerFile, { workerData: { dataDir }, resourceLimits });
  const remote = createBirpc<LogReader>(
    {},
    {
      post: (message) => worker.postMessage(message),
      on: (listener) => worker.on('message', listener),
      timeout: -1,
    },
  );
  const { discoverLogs, readLog, foldLog, readDiffs, readTaskText, hashLog } = remote;
  return { discoverLogs, readLog, foldLog, readDiffs, readTaskText, hashLog, stop: () => worker.terminate() };
}
