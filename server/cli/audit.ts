/** Prints the audit once, and can fail a CI job on what it finds. */
import { InvalidArgumentError, Option, type Command } from 'commander';
import { REPORT_FORMATS, type ReportFormat } from '@/lib/audit/formats';
import { SEVERITIES, type AuditReport, type Severity } from '@/lib/audit/model';
import { messageOf, UsageError } from '@/lib/errors';
import type { Team } from '@/lib/team/model';
import { AuditBuilder } from '@/server/review/audit-builder';
import { Auditor } from '@/server/review/auditor';
import { renderReport } from '@/server/review/report/render';
import { printable } from '@/server/printable';
import { resolveDataDir } from './data-dir';
import { judge, settleTornLogs, unreadInputs } from './gate';
import { readOnce } from './open-paths';

interface AuditOptions {
  team?: string;
  format: ReportFormat;
  failOn?: Severity;
  allowGaps?: boolean;
  diffs?: boolean;
  check?: string[];
  dataDir?: string;
}

export function withAuditOptions(command: Command): Command {
  return command
    .option('--team <id>', 'only the Team whose Lead has this Session id')
    .addOption(new Option('--format <format>', 'the format').choices(REPORT_FORMATS).default('md'))
    .addOption(
      new Option(
        '--fail-on <severity>',
        'exit with 1 on a finding this severe or an open request for changes, and with 2 on unread evidence',
      ).choices(SEVERITIES),
    )
    .option('--allow-gaps', 'with --fail-on, accept evidence that could not be read')
    .option('--diffs', 'include the diff of each change and write')
    .option('--no-diffs', 'leave the diffs out, which is the default')
    .option('--check <command>', 'another command that counts as a check; can be repeated', addCheck)
    .option('--data-dir <folder>', 'where the journal, the verdicts and the settings are kept');
}

function addCheck(command: string, earlier: string[] = []): string[] {
  if (command.trim() === '')
    throw new InvalidArgumentError('Give the start of a command, such as ./verify.sh.');
  return [...earlier, command];
}

export function audit(paths: string[], options: AuditOptions): Promise<void> {
  const { format, failOn, allowGaps, diffs = false, check: checks } = options;
  const dataDir = resolveDataDir(options.dataDir);
  return readOnce(paths, dataDir, async ({ hub, records, inputs, searched }) => {
    const { teams, warnings } = await hub.status();
    const chosen = chooseTeams(
      teams,
      options,
      `${searched}${warnings.map(({ message }) => `\n${message}`).join('')}`,
    );
    await records.journal.load().catch((error: unknown) => {
      throw new UsageError(
        `The journal in ${dataDir} cannot be read (${messageOf(error)}). Name another folder with --data-dir.`,
      );
    });
    // No board waits here, and a whole report would cost more to bring over from a thread than to build.
    const builder = new AuditBuilder();
    const auditor = new Auditor(hub, records, (use) => use(builder), { diffs, checks });
    const reports: AuditReport[] = [];
    for (const { id } of chosen) {
      const found = await hub.open(id);
      if (found && failOn) await settleTornLogs(found);
      const team = await hub.open(id);
      if (team) reports.push(await auditor.report(team, { diffs }));
    }

    // A report on one Team says nothing of the other sessions beside it.
    const shown = options.team === undefined ? warnings : chosen.flatMap((team) => team.warnings);
    const unread = unreadInputs(inputs, warnings, options.team !== undefined);
    const gate = failOn && judge(reports, unread, { failOn, allowGaps });
    process.exitCode = gate?.exitCode;
    process.stdout.write(renderReport(format, reports, shown));
    const reasons = gate?.reasons ?? [];
    const others = shown.filter(({ message }) => !reasons.some((reason) => reason.endsWith(message)));
    if (format !== 'json') for (const { message } of others) console.error(`warning: ${printable(message)}`);
    for (const reason of reasons) console.error(printable(reason));
  });
}

function chooseTeams(teams: Team[], { team: teamId, failOn }: AuditOptions, searched: string): Team[] {
  const chosen = teams.filter(({ id }) => teamId === undefined || id === teamId);
  // A gate must not pass because it was pointed at the wrong logs.
  if (chosen.length > 0 || (teamId === undefined && failOn === undefined)) return chosen;
  if (teams.length === 0)
    throw new UsageError(`There is no Team to audit. Name the logs of a Team’s Lead. Searched: ${searched}`);
  const known = teams.map(({ id, title }) => `  ${id}  ${printable(title)}`).join('\n');
  throw new UsageError(`No Team has the id "${teamId}". These were found:\n${known}`);
}
