/** Findings about whether a completed task's work was checked, and whether its checks passed. */
import { groupBy, uniqueBy } from 'remeda';
import { worded, type Worded } from '@/lib/i18n/translate';
import { coversCheck } from '@/lib/shell/coverage';
import type { CheckRun } from '@/lib/shell/results';
import { isAfter, quoted, type Change, type CheckDeed, type Stepped } from './deeds';
import type { Finding } from './model';
import type { FindingKind, Severity } from '@/lib/findings';

/** No test covers these, so an unchecked one is worth a note and no more. */
const PROSE = /\.(?:md|markdown|rst|adoc)$/i;

function about(
  task: string,
  { time, source }: Stepped,
  kind: FindingKind,
  severity: Severity,
  words: Worded,
): Finding {
  return { kind, severity, basis: 'logs', ...words, taskIds: [task], time, sources: [source] };
}

/** The failures that nothing later makes up for, and that no later failure repeats. `checks` are oldest first. */
export function standingFailures(checks: readonly CheckDeed[]): CheckDeed[] {
  const firstFailure = checks.findIndex(({ run }) => run.result === 'failed');
  if (firstFailure < 0) return [];
  const passes = checks.filter(({ run }) => run.result === 'passed');
  const standing: CheckDeed[] = [];
  const later = new Map<string, CheckDeed>();
  for (const deed of checks.slice(firstFailure).reverse()) {
    const { run } = deed;
    const isSettled = (): boolean =>
      [...later.values()].some((other) => coversCheck(other.run, run)) ||
      passes.some((other) => standsInFor(other.run, run));
    if (run.result === 'failed' && !isSettled()) standing.push(deed);
    if (run.result === 'passed' || (run.result === 'failed' && !run.notStarted && !run.isSuspect))
      later.set(JSON.stringify(run), deed);
  }
  return standing;
}

/** A check that never started has found nothing, so one that exists will do in its place. Tests need tests. */
function standsInFor(passed: CheckRun, missing: CheckRun): boolean {
  if (!missing.notStarted) return false;
  const isWhole = passed.paths.length === 0 && passed.narrowedBy.length === 0;
  const wasMistyped = missing.notStarted === 'no-target' && passed.runner === missing.runner;
  return wasMistyped || missing.kind !== 'test' || (passed.kind === 'test' && isWhole);
}

export function failedChecks(task: string, checks: readonly CheckDeed[], failures: CheckDeed[]): Finding[] {
  if (failures.length === 0) return [];
  const keyOf = ({ source }: CheckDeed): string => `${source.log} ${source.seq}`;
  const ofCommand = groupBy(checks, keyOf);
  const commands = Object.values(groupBy(failures, keyOf));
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
  all: readonly CheckDeed[],
  failures: CheckDeed[],
): Finding[] {
  const checks = all.filter(({ run }) => !run.notStarted);
  const work = changes.filter(({ isIncidental }) => !isIncidental);
  const isCode = ({ path, how }: Change): boolean => how !== 'format' && !PROSE.test(path);
  const lastCode = work.findLast(isCode);
  const current = checks.filter((deed) => !lastCode || isAfter(deed, lastCode));
  const findings = unclearChecks(task, current, failures);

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
  return [...findings, { ...finding, basis: unchecked.basis, path: unchecked.path || undefined }];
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
          'It is not known whether a check of {task} passed. The exit code is not its own, and its output does not settle it: {command}',
          values,
        );
  return [about(task, unclear, 'check-unclear', 'warning', words)];
}
