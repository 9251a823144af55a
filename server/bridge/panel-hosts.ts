/** Tells each dsh where this dashboard listens, and learns which dsh Web may show it in a frame. */
import { get } from 'node:http';
import { createInterface } from 'node:readline';
import { LOOPBACK, panelHostSchema, ROUTES, type BridgeAddress } from '@/plugin/contract';
import type { Address } from '@/server/listen';
import { parseJson } from '@/server/parse-json';
import { repeat } from '@/server/repeat';
import { isCompatible, readAnnouncements } from './announcements';

const LOOK_EVERY_MS = 2000;

export class PanelHosts {
  /** By home, and then by the name of each bridge's announcement. */
  private readonly homes = new Map<string, Map<string, string[]>>();

  /** Of each dsh Web that is connected now. */
  origins(): string[] {
    return [...this.homes.values()].flatMap((bridges) => [...bridges.values()].flat());
  }

  follow(home: string, address: Address, closed: AbortSignal): void {
    const bridges = new Map<string, string[]>();
    this.homes.set(home, bridges);
    const query = new URLSearchParams({ dashboard: JSON.stringify({ ...address, startedAt: Date.now() }) });

    function hold(name: string, { port, secret }: BridgeAddress): void {
      bridges.set(name, []);
      const path = `${ROUTES.panel}?${query.toString()}`;
      const headers = { authorization: `Bearer ${secret}` };
      const request = get({ host: LOOPBACK, port, path, headers, agent: false, signal: closed }, (response) =>
        createInterface({ input: response })
          .on('line', (line) => bridges.set(name, parseJson(line, panelHostSchema)?.origins ?? []))
          .on('error', () => request.destroy()),
      );
      // A dsh whose Web has yet to start refuses, and is asked again.
      request.on('error', () => request.destroy()).on('close', () => bridges.delete(name));
    }

    async function look(): Promise<void> {
      for (const [name, bridge] of await readAnnouncements(home, bridges.keys()))
        if (isCompatible(bridge) && !bridges.has(name)) hold(name, bridge);
    }
    void look();
    repeat(look, () => LOOK_EVERY_MS, closed);
  }
}
