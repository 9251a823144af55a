/** Prints the boards once. */
import { printable, printableJson } from '@/server/printable';
import { AuditBuilder } from '@/server/review/audit-builder';
import { Auditor } from '@/server/review/auditor';
import { FootprintKeeper } from '@/server/review/footprint-keeper';
import { resolveDataDir } from './data-dir';
import { readOnce } from './open-paths';
import { renderTeam } from './status-text';

export function status(
  paths: string[],
  { json, dataDir }: { json?: boolean; dataDir?: string },
): Promise<void> {
  return readOnce(paths, resolveDataDir(dataDir), async ({ hub, records, searched }) => {
    const builder = new AuditBuilder();
    const footprints = new FootprintKeeper(
      hub,
      new Auditor(hub, records, (use) => use(builder), { diffs: false }),
    );
    for (const teamId of hub.teamIds()) if (footprints.isAtWork(teamId)) await footprints.update(teamId);
    const { teams, warnings } = await hub.status();
    if (json) return console.log(printableJson({ teams, warnings }));

    const none = `No Teams in ${searched}. Sessions read: ${hub.census().sessionCount}.`;
    console.log(teams.length > 0 ? teams.map(renderTeam).join('\n\n') : none);
    for (const { message } of warnings) console.error(`warning: ${printable(message)}`);
  });
}
