import { uniqueBy } from 'remeda';
import { UsageError } from '@/lib/errors';
import { defaultDshHome } from '@/plugin/contract';
import { startWorkerReader } from '@/server/logs/worker-reader';
import { printable } from '@/server/printable';
import type { Records } from '@/server/records/records';
import { TeamHub } from '@/server/teams/hub';
import { specOfHome, specOfPath, type SourceSpec } from '@/server/sources/source-spec';
import type { Source } from '@/server/sources/source';
import { WORKER_FILE } from './built-files';
import { loadRecords } from './data-dir';

/** The user's own home need not exist yet: dsh may be started after the dashboard. */
export async function resolvePaths(paths: string[]): Promise<SourceSpec[]> {
  if (paths.length === 0) return [specOfHome(defaultDshHome())];
  return uniqueBy(await Promise.all(paths.map(specOfPath)), ({ name }) => name);
}

/** Reads every source, and fails if there is nothing to show and nothing to wait for. */
export async function openSources(hub: TeamHub, specs: SourceSpec[]): Promise<Source[]> {
  const opened = await Promise.all(specs.map((spec) => hub.add(spec)));
  const { sessionCount, warnings } = hub.census();
  if (sessionCount > 0 || specs.some(({ home }) => home !== undefined)) return opened;
  throw new UsageError(warnings.map(({ message }) => message).join('\n'));
}

/** For a command that prints once. `searched` names the paths. */
export async function readOnce(
  paths: string[],
  dataDir: string,
  use: (opened: { hub: TeamHub; records: Records; inputs: Source[]; searched: string }) => Promise<void>,
): Promise<void> {
  const specs = await resolvePaths(paths);
  const records = await loadRecords(dataDir);
  const reader = startWorkerReader(WORKER_FILE, dataDir);
  const hub = new TeamHub(reader, records, false);
  try {
    const inputs = await openSources(hub, specs);
    await use({ hub, records, inputs, searched: printable(specs.map(({ name }) => name).join(', ')) });
  } finally {
    hub.close();
    await reader.stop();
  }
}
