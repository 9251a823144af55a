/** Prints the boards once. */
import { printable, printableJson } from '@/server/printable';
import { resolveDataDir } from './data-dir';
import { readOnce } from './open-paths';
import { renderTeam } from './status-text';

export function status(
  paths: string[],
  { json, dataDir }: { json?: boolean; dataDir?: string },
): Promise<void> {
  return readOnce(paths, resolveDataDir(dataDir), async ({ hub, searched }) => {
    const { teams, warnings } = await hub.status();
    if (json) return console.log(printableJson({ teams, warnings }));

    const none = `No Teams in ${searched}. Sessions read: ${hub.census().sessionCount}.`;
    console.log(teams.length > 0 ? teams.map(renderTeam).join('\n\n') : none);
    for (const { message } of warnings) console.error(`warning: ${printable(message)}`);
  });
}
