/** Whether each check of a command passed: by the exit code where that is the check's own, or else by its summary. */
import { ownCheck } from './checks';
import { fatesOf, type Fate, type Knowledge } from './flow';
import { SILENT_WHEN_CLEAN } from './known-checks';
import type { Check, Script, Step } from './model';
import type { Summary } from './summaries/model';

export type CheckResult = 'passed' | 'failed' | 'unknown';

/** What the log says of how a command ended. */
export interface Ending {
  /** Null if it was killed. Missing if the log does not say. */
  exitCode?: number | null;
  summaries?: Summary[];
  /** The exit codes that its output names, as `echo "exit $?"` does. */
  echoed?: number[];
  isSilent?: boolean;
}

export interface CheckRun extends Check {
  step: number;
  result: CheckResult;
  /** It shares a failure with other checks of the line, and the log does not say whose it is. */
  isSuspect?: boolean;
  notStarted?: Summary['notStarted'];
  /** The tools whose summaries are its. */
  tools: string[];
}

export interface Outcome {
  /** Those that are known not to have run are left out. */
  checks: CheckRun[];
  /** Missing if the line has no check. */
  result?: CheckResult;
  /** What can have become of a step. */
  fatesOf: (step: number) => Set<Fate>;
}

const EITHER = new Set<Fate>(['succeeded', 'failed', 'skipped']);
/** What a program exits with when the reader of its pipe has gone. */
const BROKEN_PIPE = 141;

/** Each of `own` is the first words of one more check. */
export function outcomeOf({ steps, flow }: Script, ending: Ending, own: readonly string[][] = []): Outcome {
  const { exitCode, echoed = [] } = ending;
  const checksAt = new Map(
    steps.flatMap((step, index) => {
      const checks =
        step.checks.length > 0 ? step.checks : [ownCheck(step.words, own, step.folder) ?? []].flat();
      return checks.length > 0 ? [[index, checks] as const] : [];
    }),
  );
  const echoes = steps.flatMap(({ echoesStatus }, index) => (echoesStatus ? index : []));
  const facts = new Map<number, 'succeeded' | 'failed' | 'ran'>();
  const logged: Knowledge = {
    exitedWithZero: typeof exitCode === 'number' && exitCode !== BROKEN_PIPE ? exitCode === 0 : undefined,
    printed: new Map(
      echoes.length === echoed.length ? echoes.map((index, at) => [index, echoed[at] === 0]) : [],
    ),
    facts,
  };
  const fates = (step: number): Set<Fate> => {
    const found = fatesOf(flow, step, logged);
    return found.size > 0 ? found : EITHER;
  };
  if (checksAt.size === 0) return { checks: [], fatesOf: fates };

  const indexes = [...checksAt.keys()];
  // If what prepares a check fails, the check has not passed either. A question that guards one is another matter.
  const preparing = steps.flatMap(({ isQuestion, isFilter }, index) =>
    index < (indexes.at(-1) ?? 0) && !isQuestion && !isFilter && !checksAt.has(index) ? index : [],
  );
  const canEndSo = (succeeding: number[]): boolean =>
    fatesOf(flow, -1, { ...logged, trusted: new Set([...preparing, ...succeeding]) }).size > 0;

  const open = indexes.filter((index) => [...fates(index)].join() !== 'succeeded');
  const said = summariesOf(open, checksAt, ending.summaries ?? []);
  const isPossible = canEndSo([]);
  for (const index of open) {
    const fact = factFrom(steps[index] as Step, said.get(index), ending);
    if (!fact) continue;
    // The exit code outranks a summary: tests can all pass and miss their coverage target.
    for (const tried of [fact, 'ran'] as const) {
      facts.set(index, tried);
      if (!isPossible || canEndSo([])) break;
      facts.delete(index);
    }
  }

  const results = new Map(indexes.map((index) => [index, [...fates(index)]] as const));
  const undecided = indexes.filter((index) => results.get(index)?.length !== 1);
  const hasFailure = indexes.some((index) => results.get(index)?.join() === 'failed');
  const suspects = [
    undecided.filter((index) => said.get(index)?.shared.some(({ passed }) => !passed)),
    hasFailure || !isPossible || canEndSo(undecided)
      ? []
      : undecided.filter((index) => canEndSo(undecided.filter((other) => other !== index))),
    exitCode === null ? undecided.filter((index) => wasRunningLast(steps, index)) : [],
  ].find((some) => some.length > 0);

  const saidOfAll = summariesOf(indexes, checksAt, ending.summaries ?? []);
  const checks = [...checksAt].flatMap(([step, ofStep]): CheckRun[] => {
    const fate = results.get(step)?.join();
    if (fate === 'skipped') return [];
    const isSuspect = suspects?.includes(step) ?? false;
    const result = fate === 'succeeded' ? 'passed' : fate === 'failed' || isSuspect ? 'failed' : 'unknown';
    const all = saidOfAll.get(step)?.own ?? [];
    const failures = (said.get(step)?.own ?? []).filter(({ passed }) => !passed);
    return ofStep.map((check) => ({
      ...check,
      step,
      result,
      isSuspect: result === 'failed' && (ofStep.length > 1 || (isSuspect && (suspects?.length ?? 0) > 1)),
      notStarted: failures.some(({ kind, notStarted }) => kind && !notStarted)
        ? undefined
        : failures.find((one) => one.notStarted)?.notStarted,
      tools: [...new Set(all.flatMap(({ tool }) => tool ?? []))],
    }));
  });
  const found = checks.map(({ result }) => result);
  const result = (['failed', 'unknown', 'passed'] as const).find((one) => found.includes(one)) ?? 'unknown';
  return { checks, result, fatesOf: fates };
}

interface Said {
  own: Summary[];
  /** Those that fit another check of the line as well. */
  shared: Summary[];
}

/** Gives each summary to the checks that it fits best: by its tool, or else by its kind. */
function summariesOf(
  indexes: number[],
  checksAt: ReadonlyMap<number, Check[]>,
  summaries: Summary[],
): Map<number, Said> {
  const said = new Map(indexes.map((index): [number, Said] => [index, { own: [], shared: [] }]));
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
    for (const index of best ?? []) said.get(index)?.[best?.length === 1 ? 'own' : 'shared'].push(summary);
  }
  return said;
}

/** A task, a script and a runner such as `tox` print the summaries of the tools that they call. */
const isOneTool = ({ isTask, target, runner }: Check): boolean =>
  !isTask &&
  target !== 'script' &&
  /^(?:vitest|jest|mocha|pytest|go|cargo|tsc|eslint|ruff|mypy|playwright)$/.test(runner);

function factFrom(step: Step, said: Said | undefined, ending: Ending): 'succeeded' | 'failed' | undefined {
  const { own = [], shared = [] } = said ?? {};
  // A task such as `verify` runs one tool after another, and only the last one's summary speaks for all.
  const runsSeveral = step.checks.some(({ kind }) => kind === undefined);
  const showsEnd = step.shown === 'end' && !step.mayBeCut;
  const hasPass = own.some(({ passed, partial }) => passed && (showsEnd || (!partial && !runsSeveral)));
  // Something else on the line may be what was not found.
  if (own.some(({ passed, notStarted }) => !passed && !(notStarted && hasPass))) return 'failed';
  if (typeof ending.exitCode !== 'number' || shared.some(({ passed }) => !passed)) return undefined;
  const saysNothing =
    step.checks.length > 0 &&
    step.checks.every(({ runner, target }) => SILENT_WHEN_CLEAN.test(`${runner}:${target}`));
  const isClean =
    ending.isSilent && ending.exitCode === 0 && saysNothing && step.shown !== 'some' && !step.mayBeCut;
  return hasPass || isClean ? 'succeeded' : undefined;
}

/** Whether the line, when it was killed, can only have been waiting for this step or an earlier check. */
function wasRunningLast(steps: Step[], index: number): boolean {
  return steps
    .slice(index + 1)
    .every(
      ({ isFilter, checks, words }) =>
        isFilter || checks.length > 0 || /^(?:echo|write-host)$/i.test(words[0] ?? ''),
    );
}
