import { uniqueBy } from 'remeda';
import { UsageError } from '@/lib/errors';
import { defaultDshHome } from '@/plugin/contract';
import type { LogReader } from '@/server/logs/reader';
import { startWorkerReader } from '@/server/logs/worker-reader';
import { printable } from '@/server/printable';
import { TeamHub } from '@/server/teams/hub';
import { homeOrigin, resolveOrigin, type Origin } from '@/server/sources/origin';
import type { OriginLogs } from '@/server/sources/origin-logs';
import { WORKER_FILE } from './built-files';
import { loadRecords } from './data-dir';

/** The user's own home need not exist yet: dsh may be started after the dashboard. */
export async function resolvePaths(paths: string[]): Promise<Origin[]> {
  if (paths.length === 0) return [homeOrigin(defaultDshHome())];
  return uniqueBy(await Promise.all(paths.map(resolveOrigin)), ({ name }) => name);
}

/** Reads every origin, and fails if there is nothing to show and nothing to wait for. */
export async function openOrigins(hub: TeamHub, origins: Origin[]): Promise<OriginLogs[]> {
  const opened = await Promise.all(origins.map((origin) => hub.add(origin)));
  const { sessionCount, warnings } = hub.list();
  if (sessionCount > 0 || origins.some(({ home }) => home !== undefined)) return opened;
  throw new UsageError(warnings.map(({ message }) => message).join('\n'));
}

/** For a command that prints once. `searched` names the paths. */
export async function readOnce(
  paths: string[],
  dataDir: string,
  use: (opened: { hub: TeamHub; reader: LogReader; inputs: OriginLogs[]; searched: string }) => Promise<void>,
): Promise<void> {
  const origins = await resolvePaths(paths);
  const records = await loadRecords(dataDir);
  const reader = startWorkerReader(WORKER_FILE, dataDir);
  const hub = new TeamHub(reader, records, false);
  try {
    const inputs = await openOrigins(hub, origins);
    await use({ hub, reader, inputs, searched: printable(origins.map(({ name }) => name).join(', ')) });
  } finally {
    hub.close();
    await reader.stop();
  }
}
