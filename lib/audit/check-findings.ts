/** Findings about whether a completed task's work was checked, and whether its checks passed. */
import { groupBy, uniqueBy } from 'remeda';
import { worded, type Worded } from '@/lib/i18n/translate';
import { coversCheck } from '@/lib/shell/coverage';
import { isAfter, quoted, type Change, type CheckDeed, type Stepped } from './deeds';
import type { Finding, FindingKind, Severity } from './model';

/** No test covers these, so an unchecked one is worth a note and no more. */
const PROSE = /\.(?:md|markdown|rst|adoc)$/i;

function about(
  task: string,
  { time, source }: Stepped,
  kind: FindingKind,
  severity: Severity,
  words: Worded,
): Finding {
  return { kind, severity, ...words, taskIds: [task], time, sources: [source] };
}

/** The failures that nothing later makes up for, and that no later failure repeats. `checks` are oldest first. */
function standingFailures(checks: readonly CheckDeed[]): CheckDeed[] {
  const standing: CheckDeed[] = [];
  const later = new Map<string, CheckDeed>();
  for (const deed of checks.toReversed()) {
    const { run } = deed;
    const settles = ({ run: other }: CheckDeed): boolean =>
      coversCheck(other, run) ||
      // A check that never started has found nothing, and the agent went on to one that exists.
      (other.result === 'passed' &&
        run.notStarted !== undefined &&
        (run.notStarted === 'no-target' || other.kind === run.kind));
    if (run.result === 'failed' && ![...later.values()].some(settles)) standing.push(deed);
    if (run.result === 'passed' || (run.result === 'failed' && !run.notStarted && !run.isSuspect))
      later.set(JSON.stringify({ ...run, step: 0 }), deed);
  }
  return standing;
}

export function failedChecks(task: string, checks: readonly CheckDeed[]): Finding[] {
  const keyOf = ({ source }: CheckDeed): string => `${source.log} ${source.seq}`;
  const ofCommand = groupBy(checks, keyOf);
  const commands = Object.values(groupBy(standingFailures(checks), keyOf));
  return uniqueBy(commands, ([{ command }]) => command.command).map((standing) => {
    const [failed] = standing;
    const { exitCode } = failed.command;
    const values = { task, command: quoted(failed.text) };
    const suspects = (ofCommand[keyOf(failed)] ?? []).filter(({ run }) => run.isSuspect);
    if (standing.every(({ run }) => run.isSuspect) && standing.length < suspects.length) {
      const words = worded(
        'One of these checks of {task} failed, and only some of them have passed since: {command}',
        values,
      );
      return about(task, failed, 'check-failed', 'warning', words);
    }
    const words =
      failed.command !== checks.at(-1)?.command
        ? worded('A check of {task} failed, and is not known to have passed since: {command}', values)
        : exitCode === null
          ? worded('The last check of {task} did not finish: {command}', values)
          : exitCode
            ? worded('The last check of {task} failed with exit code {code}: {command}', {
                ...values,
                code: exitCode,
              })
            : worded('The last check of {task} failed, as its output shows: {command}', values);
    return about(task, failed, 'check-failed', 'error', words);
  });
}

/** `changes` and `checks` are oldest first. */
export function uncheckedWork(
  task: string,
  changes: readonly Change[],
  checks: readonly CheckDeed[],
): Finding[] {
  const work = changes.filter(({ isIncidental }) => !isIncidental);
  const isCode = ({ path, how }: Change): boolean => how !== 'format' && !PROSE.test(path);
  const lastCode = work.findLast(isCode);
  const current = checks.filter((deed) => !lastCode || isAfter(deed, lastCode));
  const findings = unclearChecks(task, current, standingFailures(checks));

  const lastCheck = checks.at(-1);
  const unchecked =
    current.length === 0 && lastCode
      ? lastCode
      : work.findLast((change) => !lastCheck || isAfter(change, lastCheck));
  if (!unchecked) return findings;
  const words =
    unchecked.how === 'pattern'
      ? worded('No check ran for {task} after a command edited files that it does not name', { task })
      : worded('No check ran for {task} after the write to {path}', { task, path: unchecked.path });
  const finding = about(task, unchecked, 'no-check', isCode(unchecked) ? 'warning' : 'info', words);
  return [...findings, { ...finding, path: unchecked.path || undefined }];
}

/** `current` are the checks since the last change to the code. */
function unclearChecks(task: string, current: CheckDeed[], failures: CheckDeed[]): Finding[] {
  const known = [...current.filter(({ run }) => run.result === 'passed'), ...failures];
  const unclear = current.findLast(
    ({ run }) => run.result === 'unknown' && !known.some((other) => coversCheck(other.run, run)),
  );
  if (!unclear) return [];
  const { exitCode } = unclear.command;
  const values = { task, command: quoted(unclear.text) };
  const words =
    exitCode === undefined
      ? worded('A check of {task} has no logged result: {command}', values)
      : worded(
          'It is not known whether a check of {task} passed. The exit code is not its own, and its output has no summary: {command}',
          values,
        );
  return [about(task, unclear, 'check-unclear', 'warning', words)];
}
