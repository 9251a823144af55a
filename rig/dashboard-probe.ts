/** How tests and benchmarks look inside a running dashboard. `in-dashboard.ts` is the other end. */
import { join, resolve } from 'node:path';
import { createBirpc, type BirpcReturn } from 'birpc';
import { build } from 'esbuild';
import { startDashboard, type Dashboard } from './dashboard';
import type { CrashPoint } from './die-in-write';

interface Counts {
  subscribers: number;
  listeners: number;
  /** Responses to `team.watch` that garbage collection cannot free. */
  streams: number;
  watchers: number;
  timers: number;
  sockets: number;
}

export interface DashboardProbe {
  counts(teamId: string): Promise<Counts>;
  /** After garbage collection. */
  memory(): Promise<{ heapBytes: number; residentBytes: number; unsentBytes: number }>;
  dieInWrite(point: CrashPoint): Promise<void>;
  /** Resolves to how many there were. */
  killWorkers(): Promise<number>;
  rejectUnhandled(message: string): void;
  watchFaults(): { dropped: number; refused: number };
  endWatchFault(): void;
}

export type ProbedDashboard = Dashboard & { probe: BirpcReturn<DashboardProbe> };

/** A `deaf` watcher reports nothing, and an `exhausted` system refuses every watch. */
export async function startProbedDashboard(
  home: string,
  args: string[],
  watchFault?: 'deaf' | 'exhausted',
): Promise<ProbedDashboard> {
  const outfile = join(home, 'in-dashboard.cjs');
  const entryPoints = [resolve('rig/in-dashboard.ts')];
  await build({ entryPoints, outfile, format: 'cjs', bundle: true, platform: 'node' });
  const dashboard = await startDashboard(home, args, {
    node: [process.execPath, '--expose-gc', '--require', outfile],
    env: { WATCH_FAULT: watchFault },
    ipc: true,
  });
  const probe = createBirpc<DashboardProbe>(
    {},
    {
      post: (message: object) => dashboard.process.send(message),
      on: (listener) => dashboard.process.on('message', listener),
    },
  );
  return { ...dashboard, probe };
}
