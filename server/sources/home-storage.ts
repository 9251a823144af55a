/** What a dsh home says about its sessions outside their logs. */

import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import * as z from 'zod';
import type { BridgeConnection } from '@/server/bridge/connection';
import type { FoundLog } from '@/server/logs/location';
import { parseJson } from '@/server/parse-json';

const workspaceStore = z.object({ global: z.object({ archivedSessionIds: z.array(z.string()) }) });

export async function readArchivedIds(home: string): Promise<Set<string>> {
  // A home without the Web profile has no such file, and no archive.
  const text = await readFile(join(home, 'storages', 'workspace.json'), 'utf8').catch(() => '');
  return new Set(parseJson(text, workspaceStore)?.global.archivedSessionIds);
}

export function storedLog(
  store: string,
  bridge: BridgeConnection,
  sessionId: string,
  stamp = '',
  modifiedAt = 0,
): FoundLog {
  const { port, secret } = bridge.announcement;
  return {
    key: `stored:${sessionId}`,
    path: `${store} (session ${sessionId})`,
    location: { kind: 'bridge', address: { port, secret }, sessionId },
    stamp: `${port}:${stamp}`,
    modifiedAt,
  };
}
