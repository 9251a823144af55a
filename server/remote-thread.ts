/** A worker thread whose functions are called from here. It is started when it is needed, and again after it has died. */
import { parentPort, Worker, type WorkerOptions } from 'node:worker_threads';
import { createBirpc, type BirpcReturn } from 'birpc';
import { logError } from './log-error';

/** Rejects each call that the thread had not answered. */
export class ThreadEnded extends Error {}

export class RemoteThread<T extends object> {
  private running?: { worker: Worker; remote: BirpcReturn<T> };

  constructor(
    private readonly name: string,
    private readonly file: URL,
    private readonly options: WorkerOptions = {},
  ) {}

  remote(): BirpcReturn<T> {
    return (this.running ??= this.start()).remote;
  }

  async stop(): Promise<void> {
    const worker = this.running?.worker;
    this.running = undefined;
    await worker?.terminate();
  }

  private start(): { worker: Worker; remote: BirpcReturn<T> } {
    const worker = new Worker(this.file, this.options);
    const remote = createBirpc<T>(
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
        logError(`${this.name} stopped, and is started again`, cause ?? `exit code ${code}`);
      }
      remote.$close(new ThreadEnded(`${this.name} stopped before it had answered.`));
    });
    return { worker, remote };
  }
}

/** The other end, inside the thread. */
export function serveParent(functions: object): void {
  createBirpc(functions, {
    post: (message) => parentPort?.postMessage(message),
    on: (listener) => parentPort?.on('message', listener),
    bind: 'functions',
  });
}
