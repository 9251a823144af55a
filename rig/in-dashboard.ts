/** Preloaded into a dashboard under test, to count what it holds and to make it fail. It is no part of the product. */
import { subscribe } from 'node:diagnostics_channel';
import type { EventEmitter } from 'node:events';
import fs from 'node:fs';
import type { ServerResponse } from 'node:http';
import { syncBuiltinESMExports } from 'node:module';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { isMainThread, type Worker } from 'node:worker_threads';
import { createBirpc } from 'birpc';
import { countBy, sumBy } from 'remeda';
import { RUNTIME_CHANNEL, type Runtime } from '@/server/runtime';
import { dieInWrite } from './die-in-write';
import type { DashboardProbe } from './dashboard-probe';

let runtime: Runtime | undefined;
const workers = new Set<Worker>();
let responses: WeakRef<ServerResponse>[] = [];
let watchFault = process.env.WATCH_FAULT;
const watchFaults = { dropped: 0, refused: 0 };

async function collectGarbage(): Promise<ServerResponse[]> {
  // Weak references and finalizers are cleared between turns, and what they held takes another pass.
  for (let pass = 0; pass < 3; pass += 1) {
    await nextTurn();
    globalThis.gc?.();
  }
  responses = responses.filter((response) => response.deref());
  return responses.flatMap((response) => response.deref() ?? []);
}

function listenersOn(emitter: EventEmitter): number {
  return sumBy(emitter.eventNames(), (name) => emitter.listenerCount(name));
}

const probe: DashboardProbe = {
  async counts(teamId) {
    const feed = await runtime?.feeds.of(teamId);
    if (!runtime || !feed) throw new Error(`The dashboard has no Team ${teamId}`);
    const streams = (await collectGarbage()).filter(({ req }) => req.url?.includes('team.watch'));
    const handles = countBy(process.getActiveResourcesInfo(), (kind) => kind);
    return {
      subscribers: feed.subscribers,
      listeners: sumBy([feed['changes'], runtime.hub.changes, runtime.records.changes, process], listenersOn),
      streams: streams.length,
      watchers: handles.FSEventWrap ?? 0,
      timers: handles.Timeout ?? 0,
      sockets: handles.TCPSocketWrap ?? 0,
    };
  },
  async memory() {
    const unsentBytes = sumBy(await collectGarbage(), (response) => response.writableLength);
    const { heapUsed, external, rss } = process.memoryUsage();
    return { heapBytes: heapUsed + external, residentBytes: rss, unsentBytes };
  },
  dieInWrite,
  killWorkers: async () => (await Promise.all([...workers].map((worker) => worker.terminate()))).length,
  rejectUnhandled: (message) => void Promise.reject(new Error(message)),
  watchFaults: () => watchFaults,
  endWatchFault: () => void (watchFault = undefined),
};

function failWatches(): void {
  const { watch } = fs;
  fs.watch = ((path: string, listener: fs.WatchListener<string>) => {
    if (watchFault === 'deaf') return watch(path, () => (watchFaults.dropped += 1));
    if (watchFault !== 'exhausted') return watch(path, listener);
    watchFaults.refused += 1;
    throw Object.assign(new Error('System limit for number of file watchers reached'), { code: 'ENOSPC' });
  }) as typeof watch;
  syncBuiltinESMExports();
}

if (isMainThread) {
  if (watchFault) failWatches();
  // A write past a file-size limit is to fail as on a full disk, where no signal comes with it.
  process.on('SIGXFSZ', () => undefined);
  subscribe(RUNTIME_CHANNEL, (message) => (runtime = message as Runtime));
  process.on('worker', (worker) => workers.add(worker.once('exit', () => workers.delete(worker))));
  subscribe('http.server.request.start', (message) => {
    responses.push(new WeakRef((message as { response: ServerResponse }).response));
  });
  createBirpc(probe, {
    post: (message: object) => process.send?.(message),
    on: (listener) => process.on('message', listener),
  });
}
