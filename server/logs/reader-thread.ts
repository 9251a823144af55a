/** The log reader's thread, started when it is needed, and again after it has died. */
import { Worker } from 'node:worker_threads';
import { createBirpc, type BirpcReturn } from 'birpc';
import { phrase, WordedError } from '@/lib/i18n/translate';
import { logError } from '@/server/log-error';
import type { LogReader } from './reader';

/** What the reader parses is garbage at once, so V8's larger default would only cost memory. */
const resourceLimits = { maxYoungGenerationSizeMb: 6 };

/** Rejects each call that the thread had not answered. */
export class ThreadEnded extends WordedError {
  constructor() {
    super(phrase('the log reader stopped while reading it'));
  }
}

export class ReaderThread {
  private running?: { worker: Worker; remote: BirpcReturn<LogReader> };

  constructor(
    private readonly workerFile: URL,
    private readonly dataDir?: string,
  ) {}

  reader(): LogReader {
    return (this.running ??= this.start()).remote;
  }

  async stop(): Promise<void> {
    const worker = this.running?.worker;
    this.running = undefined;
    await worker?.terminate();
  }

  private start(): NonNullable<ReaderThread['running']> {
    const worker = new Worker(this.workerFile, { workerData: { dataDir: this.dataDir }, resourceLimits });
    const remote = createBirpc<LogReader>(
      {},
      {
        post: (message) => worker.postMessage(message),
        on: (listener) => worker.on('message', listener),
        timeout: -1,
      },
    );
    let cause: unknown;
    worker.on('error', (error) => (cause = error));
    worker.on('exit', (code) => {
      if (this.running?.worker === worker) {
        this.running = undefined;
        logError('The log reader stopped, and is started again', cause ?? `exit code ${code}`);
      }
      remote.$close(new ThreadEnded());
    });
    return { worker, remote };
  }
}
