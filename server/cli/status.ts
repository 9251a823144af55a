/** Prints the boards once. */
import { startWorkerReader } from '@/server/logs/worker-reader';
import { TeamHub } from '@/server/teams/hub';
import { WORKER_FILE } from './built-files';
import { loadSettings, resolveDataDir } from './data-dir';
import { openOrigins, resolvePaths } from './open-paths';
import { renderTeam } from './status-text';
import { printable } from './terminal';

export async function status(
  paths: string[],
  { json, dataDir }: { json?: boolean; dataDir?: string },
): Promise<void> {
  const origins = await resolvePaths(paths);
  const settings = await loadSettings(resolveDataDir(dataDir));
  const reader = startWorkerReader(WORKER_FILE);
  const hub = new TeamHub(reader, settings, false);
  try {
    await openOrigins(hub, origins);
    const { teams, warnings } = await hub.status();
    if (json) return console.log(JSON.stringify({ teams, warnings }, null, 2));

    const searched = printable(origins.map(({ name }) => name).join(', '));
    const none = `No Teams in ${searched}. Sessions read: ${hub.list().sessionCount}.`;
    console.log(teams.length > 0 ? teams.map(renderTeam).join('\n\n') : none);
    for (const { message } of warnings) console.error(`warning: ${printable(message)}`);
  } finally {
    hub.close();
    await reader.stop();
  }
}
