import { countBy, groupBy } from 'remeda';
import { enumerate } from '@/lib/i18n/format';
import { t } from '@/lib/i18n/translate';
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
  const tally = Object.entries(countBy(formats, (format) => format)).map(([format, count]) =>
    t('{count} in format {format}', { count, format }),
  );
  const found =
    formats.length > 0
      ? ok(t('Sessions: {tally}. Teams: {count}.', { tally: enumerate(tally), count: teams.length }))
      : warning(
          t('There are no sessions in {folder} yet.', { folder: source.spec.root }),
          t(
            'Start a session in dsh. If your profile keeps its sessions elsewhere, name that folder when you start the dashboard.',
          ),
        );
  return [found, ...Object.values(groupBy(warnings, ({ code }) => code)).map(checkOfWarnings)];
}

/** One line for each cause, however many logs it concerns. */
function checkOfWarnings([{ code, message: first }, ...others]: [Warning, ...Warning[]]): Check {
  const listAll = `\`${ownCommand()} status\``;
  const message =
    others.length > 0
      ? t('{first} ({count} more like this; {listAll} lists them.)', { first, count: others.length, listAll })
      : first;
  switch (code) {
    case 'FORMAT_NEWER':
      return failed(message, t('Update the dashboard.'));
    case 'STORE_SQLITE':
      return failed(message, t('Run `{command} connect`, and start dsh.', { command: ownCommand() }));
    case 'LOG_UNREADABLE':
    case 'PATH_UNREADABLE':
      return failed(message, t('Run the dashboard as the user who runs dsh, or give yourself read access.'));
    case 'LIMIT_EXCEEDED':
      return warning(message, t('Carry the work on in a new session. Other Teams are not affected.'));
    default:
      return warning(
        message,
        t('Restore the log from a backup if you need it. Other Teams are not affected.'),
      );
  }
}
