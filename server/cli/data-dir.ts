import { join, resolve } from 'node:path';
import { messageOf, UsageError } from '@/lib/errors';
import { defaultDshHome } from '@/plugin/contract';
import { Settings } from '@/server/records/settings';

/** By default in the user's own home: a folder that was sent for review is evidence, and is never written to. */
export function resolveDataDir(given?: string): string {
  return resolve(given ?? join(defaultDshHome(), 'team-dashboard'));
}

export function loadSettings(dataDir: string): Promise<Settings> {
  return new Settings(dataDir).load().catch((error: unknown) => {
    throw new UsageError(
      `The settings in ${dataDir} cannot be read (${messageOf(error)}). Name another folder with --data-dir.`,
    );
  });
}
