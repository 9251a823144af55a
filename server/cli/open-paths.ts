import { uniqueBy } from 'remeda';
import { messageOf, UsageError } from '@/lib/errors';
import type { Team, Warning } from '@/lib/team/model';
import { defaultDshHome } from '@/plugin/contract';
import { startWorkerReader } from '@/server/logs/worker-reader';
import { printable } from '@/server/printable';
import type { Records } from '@/server/records/records';
import { AuditBuilder } from '@/server/review/audit-builder';
import { Auditor, type AuditOptions } from '@/server/review/auditor';
import { TeamHub } from '@/server/teams/hub';
import { specOfHome, specOfPath, type SourceSpec } from '@/server/sources/source-spec';
import type { Source } from '@/server/sources/source';
import { WORKER_FILE } from './built-files';
import { loadRecords } from './data-dir';
import { sayToUser } from './language';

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
  throw new UsageError(warnings.map(sayToUser).join('\n'));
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

/** The Team with that id, or with no id every Team. It fails if there is none. */
export function chooseTeams(
  { teams, warnings }: { teams: Team[]; warnings: Warning[] },
  teamId: string | undefined,
  searched: string,
): Team[] {
  const chosen = teams.filter(({ id }) => teamId === undefined || id === teamId);
  if (chosen.length > 0) return chosen;
  if (teams.length > 0)
    throw new UsageError(`No Team has the id "${teamId}". These were found:\n${listOf(teams)}`);
  const causes = warnings.map((warning) => `\n${sayToUser(warning)}`).join('');
  throw new UsageError(
    `There is no Team to audit. Name the logs of a Team’s Lead. Searched: ${searched}${causes}`,
  );
}

export function listOf(teams: Team[]): string {
  return teams.map(({ id, title }) => `  ${id}  ${printable(title)}`).join('\n');
}

/** No board waits here, and a whole report would cost more to bring over from a thread than to build. */
export async function auditorFor(
  hub: TeamHub,
  records: Records,
  dataDir: string,
  options: AuditOptions,
): Promise<Auditor> {
  await records.journal.load().catch((error: unknown) => {
    throw new UsageError(
      `The journal in ${dataDir} cannot be read (${messageOf(error)}). Name another folder with --data-dir.`,
    );
  });
  const builder = new AuditBuilder();
  return new Auditor(hub, records, (use) => use(builder), options);
}
