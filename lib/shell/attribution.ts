/** Which check of a line each part of its output belongs to, and what that proves. */
import type { Filter } from './filters';
import { mayHideFailure } from './hidden-failures';
import { nameOfCheck, SILENT_WHEN_CLEAN } from './known-checks';
import type { Check, Step } from './model';
import type { OutputFacts } from './output';
import type { Summary } from './summaries/model';

export interface Said {
  own: Summary[];
  /** Those that fit another check of the line as well. */
  shared: Summary[];
  /** The most checks that it shares a summary with, itself included. */
  sharers: number;
}

/** A task, a script and a runner such as `tox` print the summaries of the tools that they call. */
const isOneTool = ({ isTask, target, runner }: Check): boolean =>
  !isTask &&
  target !== 'script' &&
  /^(?:vitest|jest|mocha|pytest|go|cargo|tsc|eslint|ruff|mypy|playwright)$/.test(runner);

/** Gives each summary to those of `indexes` that it fits best: by its tool, or else by its kind. */
export function summariesOf(
  indexes: number[],
  checksAt: ReadonlyMap<number, Check[]>,
  summaries: Summary[],
): Map<number, Said> {
  const said = new Map(indexes.map((index): [number, Said] => [index, { own: [], shared: [], sharers: 0 }]));
  for (const summary of summaries) {
    const { tool, kind, passed } = summary;
    const fitting = (fits: (check: Check) => boolean): number[] =>
      indexes.filter((index) => checksAt.get(index)?.some(fits));
    // Clippy ends as a build does.
    const fitsKind = (check: Check): boolean =>
      (kind ?? check.kind) === (check.kind ?? kind) || (check.target === 'clippy' && kind === 'build');
    const best = [
      fitting((check) => check.runner === tool && fitsKind(check)),
      fitting(
        (check) => kind !== undefined && check.kind === kind && (tool === undefined || !isOneTool(check)),
      ),
      fitting((check) => fitsKind(check) && (tool === undefined || !isOneTool(check))),
      // A compiler's error fails the tests that needed it. What a vouched check printed is nobody else's.
      passed || [...checksAt].some(([index, checks]) => !said.has(index) && checks.some(fitsKind))
        ? []
        : indexes,
    ].find((some) => some.length > 0);
    for (const its of (best ?? []).flatMap((index) => said.get(index) ?? [])) {
      its[best?.length === 1 ? 'own' : 'shared'].push(summary);
      its.sharers = Math.max(its.sharers, best?.length ?? 0);
    }
  }
  return said;
}

export function saysPassed(
  step: Step,
  filters: Filter[],
  { own, shared, sharers }: Said,
  output: OutputFacts,
): boolean {
  const { passCount = 0, announced = [] } = output;
  const summaries = passCount >= sharers ? [...own, ...shared] : own;
  // A task such as `verify` runs one tool after another, and only the last one's summary speaks for all.
  const runsSeveral =
    step.checks.some(({ kind }) => kind === undefined) ||
    announced.filter((name) => !name.startsWith('npm:')).length > 1;
  const showsEnd = step.shown === 'end' && !step.mayBeCut;
  return summaries.some(
    (summary) =>
      summary.passed &&
      (showsEnd || (!summary.partial && !runsSeveral)) &&
      !mayHideFailure(step, filters, summary, output, sharers),
  );
}

/** Whether this step runs only tools that print nothing when they are content, and would be heard if they were not. */
export function isSilentWhenClean({ checks, shown, mayBeCut }: Step, { announced }: OutputFacts): boolean {
  const names = checks.flatMap((check) =>
    check.isTask ? (announced?.filter((name) => name !== nameOfCheck(check)) ?? []) : nameOfCheck(check),
  );
  return (
    names.length > 0 && names.every((name) => SILENT_WHEN_CLEAN.test(name)) && shown !== 'some' && !mayBeCut
  );
}
