/** The log reader on its own thread. Every read is answered, even if that thread dies. */
import PQueue from 'p-queue';
import { worded } from '@/lib/i18n/translate';
import type { Discovery } from './discover';
import type { LogReader } from './reader';
import { ReaderThread, ThreadEnded } from './reader-thread';
import { LOG_START, type LogRead, type ReadRequest } from './location';

/** With a data folder, the reader keeps its cache there. */
export function startWorkerReader(
  workerFile: URL,
  dataDir?: string,
): LogReader & { stop: () => Promise<void> } {
  const main = new ReaderThread(workerFile, dataDir);
  // Any of the reads in flight may have killed the thread. Each is tried again alone, so that only that one fails.
  const spare = new ReaderThread(workerFile, dataDir);
  const retries = new PQueue({ concurrency: 1 }).on('idle', () => void spare.stop());
  let stopped = false;
  main.reader();

  async function ask<T>(
    read: (reader: LogReader) => Promise<T>,
    failed?: (why: ThreadEnded) => T,
  ): Promise<T> {
    const on = (thread: ReaderThread): Promise<T> =>
      stopped ? Promise.reject(new ThreadEnded()) : read(thread.reader());
    try {
      return await on(main);
    } catch (error) {
      if (!(error instanceof ThreadEnded)) throw error;
    }
    try {
      return await retries.add(() => on(spare), { throwOnTimeout: true });
    } catch (error) {
      if (failed && error instanceof ThreadEnded) return failed(error);
      throw error;
    }
  }

  return {
    discoverLogs: (path, options) =>
      ask(
        (reader) => reader.discoverLogs(path, options),
        (why) => unsearched(path, why),
      ),
    readLog: (request) =>
      ask(
        (reader) => reader.readLog(request),
        (why) => unread(request, why),
      ),
    foldLog: (request) =>
      ask(
        (reader) => reader.foldLog(request),
        (why) => unread(request, why),
      ),
    readDiffs: (...args) => ask((reader) => reader.readDiffs(...args)),
    readTaskText: (...args) => ask((reader) => reader.readTaskText(...args)),
    hashLog: (...args) => ask((reader) => reader.hashLog(...args)),
    async stop() {
      stopped = true;
      await Promise.all([main.stop(), spare.stop()]);
    },
  };
}

/** As for any source that fails: nothing was added, and what was read before still stands. */
function unread({ cursor }: ReadRequest, { message, phrase }: ThreadEnded): LogRead {
  const problem = { code: 'LOG_UNREADABLE', cause: message, phrase } as const;
  return { events: [], position: cursor ?? LOG_START, torn: false, continued: true, problem };
}

function unsearched(path: string, { phrase: cause }: ThreadEnded): Discovery {
  const words = worded(
    '{path} cannot be read ({cause}). Any logs there are left out, and the rest is shown.',
    {
      path,
      cause,
    },
  );
  return { logs: [], folders: [], warnings: [{ code: 'PATH_UNREADABLE', ...words, path }] };
}
