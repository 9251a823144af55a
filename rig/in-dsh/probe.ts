/** The plugin through which tests measure a real dsh and make it fail. It is no part of the product. */
import { ServerResponse } from 'node:http';
import { connect } from 'node:net';
import { pathToFileURL } from 'node:url';
import { dieInWrite } from '../die-in-write';
import type { BridgeCall, InDsh } from '../dsh-probe';
import { connectRig } from '../rig-protocol';

interface Fiber {
  dispose(): Promise<void>;
}

interface Context {
  plugin(plugin: object): Fiber;
}

export const name = 'team-dashboard-probe';

let broken: BridgeCall[] = [];
const failures: Partial<Record<BridgeCall, number>> = {};

function failForBridge(call: BridgeCall): void {
  const owner = call === 'write' ? ServerResponse.prototype : globalThis;
  const original = Reflect.get(owner, call) as (...args: unknown[]) => unknown;
  const failing = new Proxy(original, {
    apply(target, self, args: unknown[]) {
      const error = new Error(`${call} was made to fail`);
      const caller = error.stack?.split('\n')[2];
      if (!broken.includes(call) || !caller?.includes('team-dashboard-bridge'))
        return target.apply(self, args);
      failures[call] = (failures[call] ?? 0) + 1;
      throw error;
    },
  });
  Reflect.set(owner, call, failing);
}

export function apply(ctx: Context, { port }: { port: number }): void {
  // A write past a file-size limit is to fail as on a full disk, where no signal comes with it.
  process.on('SIGXFSZ', () => undefined);
  let loaded: Fiber | undefined;
  connectRig<object, InDsh>(connect(port, '127.0.0.1').unref(), {
    pid: () => process.pid,
    cpuMs() {
      const { user, system } = process.cpuUsage();
      return (user + system) / 1000;
    },
    async loadPlugin(file) {
      await loaded?.dispose();
      loaded = file ? ctx.plugin((await import(pathToFileURL(file).href)) as object) : undefined;
    },
    dieInWrite,
    breakBridge(calls) {
      broken = calls;
      calls.forEach(failForBridge);
    },
    bridgeFailures: () => failures,
  });
}
