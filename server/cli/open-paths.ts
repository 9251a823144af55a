import { uniqueBy } from 'remeda';
import { UsageError } from '@/lib/errors';
import { defaultDshHome } from '@/plugin/contract';
import type { TeamHub } from '@/server/teams/hub';
import { homeOrigin, resolveOrigin, type Origin } from '@/server/teams/origin';

/** The user's own home need not exist yet: dsh may be started after the dashboard. */
export async function resolvePaths(paths: string[]): Promise<Origin[]> {
  if (paths.length === 0) return [homeOrigin(defaultDshHome())];
  return uniqueBy(await Promise.all(paths.map(resolveOrigin)), ({ name }) => name);
}

/** Reads every origin, and fails if there is nothing to show and nothing to wait for. */
export async function openOrigins(hub: TeamHub, origins: Origin[]): Promise<void> {
  await Promise.all(origins.map((origin) => hub.add(origin)));
  const { sessionCount, warnings } = hub.list();
  if (sessionCount > 0 || origins.some(({ home }) => home !== undefined)) return;
  throw new UsageError(warnings.map(({ message }) => message).join('\n'));
}
