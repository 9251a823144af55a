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
    if (json) return console.log(JSON.stringify({ teams, warnings }, withoutPhrases, 2));

    const none = `No Teams in ${searched}. Sessions read: ${hub.list().sessionCount}.`;
    console.log(teams.length > 0 ? teams.map(renderTeam).join('\n\n') : none);
    for (const { message } of warnings) console.error(`warning: ${printable(message)}`);
  });
}

/** They are for the pages, and no part of what scripts can rely on. */
function withoutPhrases(key: string, value: unknown): unknown {
  return key === 'phrase' ? undefined : value;
}
