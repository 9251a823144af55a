/** Prints the boards once. */
import { printableJson } from '@/server/printable';
import { DigestKeeper } from '@/server/review/digest-keeper';
import { resolveDataDir } from './data-dir';
import { warnUser } from './language';
import { auditorFor, readOnce } from './open-paths';
import { renderTeam } from './status-text';

export function status(
  paths: string[],
  { json, dataDir }: { json?: boolean; dataDir?: string },
): Promise<void> {
  const folder = resolveDataDir(dataDir);
  return readOnce(paths, folder, async ({ hub, records, searched }) => {
    const digests = new DigestKeeper(hub, await auditorFor(hub, records, folder, { diffs: false }));
    for (const teamId of hub.teamIds()) await digests.update(teamId);
    const { teams, warnings } = await hub.status();
    if (json) return console.log(printableJson({ teams, warnings }));

    const none = `No Teams in ${searched}. Sessions read: ${hub.census().sessionCount}.`;
    console.log(teams.length > 0 ? teams.map(renderTeam).join('\n\n') : none);
    warnings.forEach(warnUser);
  });
}
