/** Where recordings are kept and how they are read. The recorder and the dashboard both go by this. */
import { readFileSync } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { inflateSync } from 'node:zlib';
import * as z from 'zod/mini';

export const RECORD_FILE = 'record.jsonl';
export const BLOB_FOLDER = 'blobs';
/** The recorder's last look at the workspace. It is no evidence, and is made again if it is missing. */
export const WORK_FOLDER = 'work';
const TEAM_PREFIX = 'team-';

export function recordingsFolder(home: string): string {
  return join(home, 'team-dashboard', 'changes');
}

export function recordingFolder(home: string, teamId: string): string {
  return join(recordingsFolder(home), TEAM_PREFIX + encodeURIComponent(teamId));
}

export async function recordedTeamIds(home: string): Promise<string[]> {
  const names = await readdir(recordingsFolder(home)).catch(() => []);
  return names.flatMap((name) =>
    /^team-(?:[^%]|%[\dA-F]{2})+$/.test(name) ? decodeURIComponent(name.slice(TEAM_PREFIX.length)) : [],
  );
}

const settingsSchema = z.object({
  version: z.literal(1),
  enabled: z._default(z.boolean(), true),
  limitMegabytes: z._default(z.number().check(z.positive()), 2048),
  /** For how long, in all, one call may be held up for its two snapshots. */
  holdMilliseconds: z._default(z.number().check(z.gte(0), z.lte(60_000)), 900),
});
export type RecorderSettings = z.infer<typeof settingsSchema>;

export function recorderSettingsFile(home: string): string {
  return join(home, 'team-dashboard', 'recorder.json');
}

/** A file that is there and cannot be read may say "off", so it counts as that. */
export function readRecorderSettings(home: string): RecorderSettings {
  try {
    return settingsSchema.parse(
      JSON.parse(new TextDecoder().decode(readFileSync(recorderSettingsFile(home)))),
    );
  } catch (error) {
    const enabled = (error as NodeJS.ErrnoException).code === 'ENOENT';
    return settingsSchema.parse({ version: 1, enabled });
  }
}

/** Returns nothing if the blob is missing or damaged. */
export function readBlob(folder: string, id: string): Buffer | undefined {
  try {
    return /^[\da-f]{40}$/.test(id) ? inflateSync(readFileSync(join(folder, BLOB_FOLDER, id))) : undefined;
  } catch {
    return undefined;
  }
}

export async function bytesIn(folder: string): Promise<number> {
  let bytes = 0;
  for (const entry of await readdir(folder, { withFileTypes: true }).catch(() => [])) {
    const path = join(folder, entry.name);
    bytes += entry.isDirectory()
      ? await bytesIn(path)
      : ((await stat(path).catch(() => undefined))?.size ?? 0);
  }
  return bytes;
}
