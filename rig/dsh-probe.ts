/** How tests and benchmarks measure a running dsh and make it fail. `in-dsh/probe.ts` is the other end. */
import { once } from 'node:events';
import { createServer, type AddressInfo } from 'node:net';
import { join, resolve } from 'node:path';
import type { BirpcReturn } from 'birpc';
import { build } from 'esbuild';
import type { CrashPoint } from './die-in-write';
import { connectRig } from './rig-protocol';

/** The calls by which the bridge defers its work or answers a dashboard. */
export type BridgeCall = 'queueMicrotask' | 'setTimeout' | 'setImmediate' | 'write';

export interface InDsh {
  pid(): number;
  /** Of every thread, in user and system mode. */
  cpuMs(): number;
  /** Puts the plugin in this file in place of the last one, with no reload of the profile. */
  loadPlugin(file: string | null): Promise<void>;
  dieInWrite(point: CrashPoint): Promise<void>;
  /** From now on these calls throw, but only when the bridge makes them. */
  breakBridge(calls: BridgeCall[]): void;
  bridgeFailures(): Partial<Record<BridgeCall, number>>;
}

export interface DshProbe {
  /** To start dsh with. The same rows serve again after a restart. */
  rows: object[];
  inDsh: () => Promise<BirpcReturn<InDsh, object>>;
  close: () => void;
}

export async function createDshProbe(folder: string): Promise<DshProbe> {
  const outfile = join(folder, 'probe.mjs');
  const entryPoints = [resolve('rig/in-dsh/probe.ts')];
  await build({ entryPoints, outfile, format: 'esm', bundle: true, platform: 'node' });

  let remote: BirpcReturn<InDsh, object> | undefined;
  const server = createServer((socket) => {
    remote = connectRig<InDsh, object>(socket, {});
    socket.on('close', () => (remote = undefined));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  return {
    rows: [{ insert: [{ id: 'probe', name: outfile, config: { port } }] }],
    async inDsh() {
      while (!remote) await once(server, 'connection');
      return remote;
    },
    close: () => server.close(),
  };
}
