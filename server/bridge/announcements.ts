import { readdir, readFile, realpath } from 'node:fs/promises';
import { join } from 'node:path';
import {
  announcementFolder,
  announcementSchema,
  anyBridgeSchema,
  isProcessAlive,
  type Announcement,
  type AnyBridge,
} from '@/plugin/contract';
import { parseJson } from '@/server/parse-json';

/** Whether this dashboard can talk to it. `connect` replaces one that it cannot. */
export function isCompatible(bridge: Announcement | AnyBridge): bridge is Announcement {
  return 'secret' in bridge;
}

/** What the running bridges of this very home have announced, by file name. */
export async function readAnnouncements(
  home: string,
  except: Iterable<string> = [],
): Promise<Map<string, Announcement | AnyBridge>> {
  const skipped = new Set(except);
  const folder = announcementFolder(home);
  const found = new Map<string, Announcement | AnyBridge>();
  // The folder exists only once a bridge has run in this home.
  for (const name of await readdir(folder).catch(() => [])) {
    if (!name.endsWith('.json') || skipped.has(name)) continue;
    const text = await readFile(join(folder, name), 'utf8').catch(() => '');
    const announcement = parseJson(text, announcementSchema) ?? parseJson(text, anyBridgeSchema);
    if (!announcement || !isProcessAlive(announcement.pid)) continue;
    if (announcement.home === (await realpath(home).catch(() => ''))) found.set(name, announcement);
  }
  return found;
}
