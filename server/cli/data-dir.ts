import { join, resolve } from 'node:path';
import { messageOf, UsageError } from '@/lib/errors';
import { defaultDshHome } from '@/plugin/contract';
import { Records } from '@/server/records/records';

/** By default in the user's own home: a folder that was sent for review is evidence, and is never written to. */
export function resolveDataDir(given?: string): string {
  return resolve(given ?? join(defaultDshHome(), 'team-dashboard'));
}

export function loadRecords(dataDir: string): Promise<Records> {
  return new Records(dataDir).load().catch((error: unknown) => {
    throw new UsageError(
      `The settings or verdicts in ${dataDir} cannot be read (${messageOf(error)}). Name another folder with --data-dir.`,
    );
  });
}
