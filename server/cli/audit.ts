/** Prints the audit once, and can fail a CI job on what it finds. */
import { InvalidArgumentError, Option, type Command } from 'commander';
import { REPORT_FORMATS, type ReportFormat } from '@/lib/audit/formats';
import type { AuditReport } from '@/lib/audit/model';
import { SEVERITIES } from '@/lib/findings';
import { renderReport } from '@/server/review/report/render';
import { printable } from '@/server/printable';
import { resolveDataDir } from './data-dir';
import { judge, settleTornLogs, unreadInputs, type GateOptions } from './gate';
import { warnUser } from './language';
import { auditorFor, chooseTeams, readOnce } from './open-paths';

interface AuditOptions extends GateOptions {
  team?: string;
  format: ReportFormat;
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
    .option(
      '--require-accepted',
      'exit with 1 unless every task is completed and accepted, with no open request',
    )
    .option('--allow-gaps', 'in a gate, accept evidence that could not be read')
    .option('--diffs', 'include the diffs, quoted code, and the output of checks that did not pass')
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
  const { format, failOn, requireAccepted, diffs = false, check: checks } = options;
  const dataDir = resolveDataDir(options.dataDir);
  return readOnce(paths, dataDir, async ({ hub, records, inputs, searched }) => {
    const { teams, warnings } = await hub.status();
    const isGate = failOn !== undefined || requireAccepted === true;
    // A gate must not pass because it was pointed at the wrong logs.
    const chosen =
      isGate || options.team !== undefined ? chooseTeams({ teams, warnings }, options.team, searched) : teams;
    const auditor = await auditorFor(hub, records, dataDir, { diffs, checks });
    const reports: AuditReport[] = [];
    for (const { id } of chosen) {
      const found = await hub.open(id);
      if (found && isGate) await settleTornLogs(found);
      const team = await hub.open(id);
      if (team) reports.push(await auditor.report(team, { diffs }));
    }

    // A report on one Team says nothing of the other sessions beside it.
    const shown = options.team === undefined ? warnings : chosen.flatMap((team) => team.warnings);
    const unread = unreadInputs(inputs, warnings, options.team !== undefined);
    const gate = isGate ? judge(reports, unread, options) : undefined;
    process.exitCode = gate?.exitCode;
    process.stdout.write(renderReport(format, reports, shown));
    const reasons = gate?.reasons ?? [];
    const others = shown.filter(({ message }) => !reasons.some((reason) => reason.endsWith(message)));
    if (format !== 'json') others.forEach(warnUser);
    for (const reason of reasons) console.error(printable(reason));
  });
}
