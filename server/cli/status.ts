/** Prints the boards once. */
import { resolveDataDir } from './data-dir';
import { readOnce } from './open-paths';
import { renderTeam } from './status-text';
import { printable } from './terminal';

export function status(
  paths: string[],
  { json, dataDir }: { json?: boolean; dataDir?: string },
): Promise<void> {
  return readOnce(paths, resolveDataDir(dataDir), async ({ hub, searched }) => {
    const { teams, warnings } = await hub.status();
    if (json) return console.log(JSON.stringify({ teams, warnings }, null, 2));

    const none = `No Teams in ${searched}. Sessions read: ${hub.list().sessionCount}.`;
    console.log(teams.length > 0 ? teams.map(renderTeam).join('\n\n') : none);
    for (const { message } of warnings) console.error(`warning: ${printable(message)}`);
  });
}
