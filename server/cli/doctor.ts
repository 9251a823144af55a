/** Checks the set-up, and gives the fix for each failure. It changes nothing. */
import { messageOf, UsageError } from '@/lib/errors';
import { t } from '@/lib/i18n/translate';
import { defaultDshHome } from '@/plugin/contract';
import { bridgeAt, inspectProfile, profileFolder } from '@/server/setup/profile';
import type { Address } from '@/server/listen';
import { startWorkerReader } from '@/server/logs/worker-reader';
import { printable } from '@/server/printable';
import { Records } from '@/server/records/records';
import { about, type Check, type Topic } from '@/server/setup/check';
import { checkAlerts } from '@/server/setup/check-alerts';
import { checkBridge } from '@/server/setup/check-bridge';
import { checkDataDir, checkHome } from '@/server/setup/check-folders';
import { checkLogs } from '@/server/setup/check-logs';
import { checkPort } from '@/server/setup/check-port';
import { checkRecorder } from '@/server/setup/check-recorder';
import { askRunningBridges } from '@/server/setup/running-bridges';
import { TeamHub } from '@/server/teams/hub';
import { BRIDGE_FILE, WORKER_FILE } from './built-files';
import { resolveDataDir } from './data-dir';
import { EXIT_FINDINGS } from './exit-codes';
import { padColumns, paint, type Colour } from './terminal';

interface DoctorOptions extends Address {
  profile: string;
  dataDir?: string;
  json?: boolean;
}

const TITLES = {
  home: 'Home',
  data: 'Data',
  logs: 'Logs',
  bridge: 'Bridge',
  dsh: 'dsh',
  teams: 'Teams',
  record: 'Record',
  alerts: 'Alerts',
  port: 'Port',
} as const satisfies Record<Topic, string>;

const MARKS = {
  ok: ['ok', 'green'],
  skipped: ['skip', 'dim'],
  warning: ['warn', 'yellow'],
  failed: ['FAIL', 'red'],
} as const satisfies Record<Check['status'], [string, Colour]>;

export async function doctor(options: DoctorOptions): Promise<void> {
  const home = defaultDshHome();
  const dataDir = resolveDataDir(options.dataDir);
  const homeCheck = await checkHome(home);
  const inHome =
    homeCheck.status === 'ok'
      ? await checkInHome(home, options.profile, dataDir)
      : (['logs', 'bridge', 'dsh', 'teams', 'record'] as const).map((topic) =>
          about(topic).skipped(t('This needs a dsh home.')),
        );
  const checks = [homeCheck, await checkDataDir(dataDir), ...inHome, await checkPort(options)];
  checks.push(...(await checkAlerts(dataDir)));

  const failures = checks.filter(({ status }) => status === 'failed').length;
  if (failures > 0) process.exitCode = EXIT_FINDINGS;
  if (options.json) return console.log(JSON.stringify({ checks }, null, 2));
  const summary = t('{count, plural, one {# check} other {# checks}} failed.', { count: failures });
  console.log([...checks.flatMap(linesOf), '', failures > 0 ? summary : t('No check failed.')].join('\n'));
}

async function checkInHome(home: string, profile: string, dataDir: string): Promise<Check[]> {
  // A profile that does not exist is a wrong argument, and no finding.
  await profileFolder({ home, name: profile });
  const reader = startWorkerReader(WORKER_FILE);
  const hub = new TeamHub(reader, new Records(dataDir), false);
  try {
    return [
      ...(await checkLogs(hub, home)),
      ...(await checkProfile(home, profile)),
      await checkRecorder(home),
    ];
  } finally {
    hub.close();
    await reader.stop();
  }
}

async function checkProfile(home: string, profile: string): Promise<Check[]> {
  try {
    const contents = await inspectProfile({ home, name: profile });
    const { build: ownBuild } = await bridgeAt(BRIDGE_FILE);
    return checkBridge({ ...contents, profile, ownBuild, running: await askRunningBridges(home) });
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    return [about('bridge').failed(messageOf(error), t('Mend that file by hand. dsh needs it too.'))];
  }
}

function linesOf(check: Check): string[] {
  const [mark, colour] = MARKS[check.status];
  const line = `${paint(colour, padColumns(t(mark), 4))}  ${padColumns(t(TITLES[check.topic]), 6)}  ${printable(check.message)}`;
  return 'fix' in check
    ? [line, `${' '.repeat(14)}${paint('bold', t('Fix:'))} ${printable(check.fix)}`]
    : [line];
}
