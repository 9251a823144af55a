/** The log reader on its own thread. Every read is answered, even if that thread dies. */
import PQueue from 'p-queue';
import { phrase, worded, WordedError } from '@/lib/i18n/translate';
import { RemoteThread, ThreadEnded } from '@/server/remote-thread';
import type { Discovery } from './discover';
import type { LogReader } from './reader';
import { LOG_START, type LogRead, type ReadRequest } from './location';

/** What the reader parses is garbage at once, so V8's larger default would only cost memory. */
const resourceLimits = { maxYoungGenerationSizeMb: 6 };
const STOPPED = new WordedError(phrase('the log reader stopped while reading it'));

/** With a data folder, the reader keeps its cache there. */
export function startWorkerReader(
  workerFile: URL,
  dataDir?: string,
): LogReader & { stop: () => Promise<void> } {
  const newThread = (): RemoteThread<LogReader> =>
    new RemoteThread('The log reader', workerFile, { workerData: { dataDir }, resourceLimits });
  const main = newThread();
  // Any of the reads in flight may have killed the thread. Each is tried again alone, so that only that one fails.
  const spare = newThread();
  const retries = new PQueue({ concurrency: 1 }).on('idle', () => void spare.stop());
  let stopped = false;
  main.remote();

  async function ask<T>(read: (reader: LogReader) => Promise<T>, failed?: () => T): Promise<T> {
    const on = (thread: RemoteThread<LogReader>): Promise<T> =>
      stopped ? Promise.reject(new ThreadEnded()) : read(thread.remote());
    try {
      return await on(main);
    } catch (error) {
      if (!(error instanceof ThreadEnded)) throw error;
    }
    try {
      return await retries.add(() => on(spare), { throwOnTimeout: true });
    } catch (error) {
      if (!(error instanceof ThreadEnded)) throw error;
      if (failed) return failed();
      throw STOPPED;
    }
  }

  return {
    discoverLogs: (path, options) =>
      ask(
        (reader) => reader.discoverLogs(path, options),
        () => unsearched(path),
      ),
    foldLog: (request) =>
      ask(
        (reader) => reader.foldLog(request),
        () => unread(request),
      ),
    readTaskText: (...args) => ask((reader) => reader.readTaskText(...args)),
    async stop() {
      stopped = true;
      await Promise.all([main.stop(), spare.stop()]);
    },
  };
}

/** As for any source that fails: nothing was added, and what was read before still stands. */
function unread({ cursor }: ReadRequest): LogRead {
  const problem = { code: 'LOG_UNREADABLE', cause: STOPPED.message, phrase: STOPPED.phrase } as const;
  return { events: [], position: cursor ?? LOG_START, torn: false, continued: true, problem };
}

function unsearched(path: string): Discovery {
  const words = worded(
    '{path} cannot be read ({cause}). Any logs there are left out, and the rest is shown.',
    {
      path,
      cause: STOPPED.phrase,
    },
  );
  return { logs: [], folders: [], warnings: [{ code: 'PATH_UNREADABLE', ...words, path }] };
}
