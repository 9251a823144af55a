import { countBy, groupBy } from 'remeda';
import type { Warning } from '@/lib/team/model';
import type { TeamHub } from '@/server/teams/hub';
import { specOfHome } from '@/server/sources/source-spec';
import { about, type Check } from './check';
import { ownCommand } from './own-command';

const { ok, warning, failed } = about('logs');

export async function checkLogs(hub: TeamHub, home: string): Promise<Check[]> {
  const source = await hub.add(specOfHome(home));
  const { teams, warnings } = await hub.status();
  const formats = [...source.logs.values()].flatMap(({ state }) => state?.header.format ?? []);
  const tally = Object.entries(countBy(formats, (format) => format)).map(
    ([format, count]) => `${count} in format ${format}`,
  );
  const found =
    formats.length > 0
      ? ok(`Sessions: ${tally.join(', ')}. Teams: ${teams.length}.`)
      : warning(
          `There are no sessions in ${source.spec.root} yet.`,
          'Start a session in dsh. If your profile keeps its sessions elsewhere, name that folder when you start the dashboard.',
        );
  return [found, ...Object.values(groupBy(warnings, ({ code }) => code)).map(checkOfWarnings)];
}

/** One line for each cause, however many logs it concerns. */
function checkOfWarnings([{ code, message: first }, ...others]: [Warning, ...Warning[]]): Check {
  const listAll = `\`${ownCommand()} status\``;
  const message =
    others.length > 0 ? `${first} (${others.length} more like this; ${listAll} lists them.)` : first;
  switch (code) {
    case 'FORMAT_NEWER':
      return failed(message, 'Update the dashboard.');
    case 'STORE_SQLITE':
      return failed(message, `Run \`${ownCommand()} connect\`, and start dsh.`);
    case 'LOG_UNREADABLE':
    case 'PATH_UNREADABLE':
      return failed(message, 'Run the dashboard as the user who runs dsh, or give yourself read access.');
    case 'LIMIT_EXCEEDED':
      return warning(message, 'Carry the work on in a new session. Other Teams are not affected.');
    default:
      return warning(message, 'Restore the log from a backup if you need it. Other Teams are not affected.');
  }
}
