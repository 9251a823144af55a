/** Whether each check of a command passed: by the exit code where that is the check's own, or else by its output. */
import { isSilentWhenClean, saysPassed, summariesOf, type Said } from './attribution';
import { filtersOf } from './filters';
import { fatesOf, type Fate, type Knowledge } from './flow';
import { hashOf } from './lines';
import type { Check, Script, Step } from './model';
import type { OutputFacts } from './output';
import { ownCheck } from './script-checks';
import { COVERAGE } from './selection';
import type { Summary } from './summaries/model';
import type { RunTally } from './tally';

export type CheckResult = 'passed' | 'failed' | 'unknown';

/** What the log says of how a command ended. */
export interface Ending extends OutputFacts {
  /** Null if it was killed. Missing if the log does not say. */
  exitCode?: number | null;
  summaries?: Summary[];
}

export interface CheckRun extends Check {
  step: number;
  result: CheckResult;
  /** It shares a failure with other checks of the line, and the log does not say whose it is. */
  isSuspect?: boolean;
  notStarted?: Summary['notStarted'];
  /** The tools whose summaries are its, and the checks that its task said it would run. */
  tools: string[];
  announced: string[];
  tally?: RunTally;
}

export interface Outcome {
  /** Those that are known not to have run are left out. */
  checks: CheckRun[];
  /** Missing if the line has no check. */
  result?: CheckResult;
  /** What can have become of a step. */
  fatesOf: (step: number) => Set<Fate>;
}

type Facts = Map<number, 'succeeded' | 'failed' | 'ran'>;

const EITHER = new Set<Fate>(['succeeded', 'failed', 'skipped']);
/** What a program exits with when the reader of its pipe has gone. */
const BROKEN_PIPE = 141;

/** Each of `own` is the first words of one more check. */
export function outcomeOf({ steps, flow }: Script, ending: Ending, own: readonly string[][] = []): Outcome {
  const { exitCode, summaries = [] } = ending;
  const checksAt = new Map(
    steps.flatMap((step, index) => {
      const checks =
        step.checks.length > 0 ? step.checks : [ownCheck(step.words, own, step.folder) ?? []].flat();
      return checks.length > 0 ? [[index, checks] as const] : [];
    }),
  );
  const echoed = echoesIn(steps, ending);
  const facts: Facts = new Map([...echoed.keys()].map((index) => [index, 'ran']));
  const exitedWithZero =
    typeof exitCode === 'number' && exitCode !== BROKEN_PIPE && !(exitCode === 1 && ending.hasStderrError)
      ? exitCode === 0
      : undefined;
  const logged: Knowledge = { exitedWithZero, printed: echoed, facts };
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
  const said = summariesOf(open, checksAt, summaries);
  const isPossible = canEndSo([]);
  const hasNoOtherOutput =
    ending.lineCount === echoed.size &&
    steps.every(({ echoes }, index) => echoes === undefined || echoed.has(index));
  for (const index of open) {
    const fact = factFrom(steps, index, said.get(index), ending, hasNoOtherOutput);
    // The exit code outranks a summary: tests can all pass and miss their coverage target.
    for (const tried of fact ? ([fact, 'ran'] as const) : []) {
      facts.set(index, tried);
      if (!isPossible || canEndSo([])) break;
      facts.delete(index);
    }
  }

  const results = new Map(
    indexes.map((index) => [index, open.includes(index) ? [...fates(index)].join() : 'succeeded']),
  );
  const undecided = indexes.filter((index) => results.get(index)?.includes(','));
  const isUnexplained = isPossible && ![...results.values()].includes('failed') && !canEndSo(undecided);
  const suspects =
    [
      undecided.filter((index) => said.get(index)?.shared.some(({ passed }) => !passed)),
      isUnexplained
        ? undecided.filter((index) => canEndSo(undecided.filter((other) => other !== index)))
        : [],
      exitCode === null ? undecided.filter((index) => wasRunningLast(steps, index)) : [],
    ].find((some) => some.length > 0) ?? [];

  const saidOfAll = summariesOf(indexes, checksAt, summaries);
  const hasOneTask = [...checksAt.values()].flat().filter(({ isTask }) => isTask).length === 1;
  const checks = [...checksAt].flatMap(([step, ofStep]): CheckRun[] => {
    const fate = results.get(step);
    if (fate === 'skipped') return [];
    const result =
      fate === 'succeeded' ? 'passed' : fate === 'failed' || suspects.includes(step) ? 'failed' : 'unknown';
    const its = saidOfAll.get(step)?.own ?? [];
    const failures = (said.get(step)?.own ?? []).filter(({ passed }) => !passed);
    const hasRun = failures.some(({ kind, notStarted }) => kind && !notStarted);
    // Measuring coverage asks more of a run only if that is what it failed on.
    const failedOnTests = result === 'failed' && !its.some(({ passed }) => passed);
    const tally = its.some(({ tool }) => tool === ending.tally?.tool) ? ending.tally : undefined;
    return ofStep.map((check) => ({
      ...check,
      widenedBy: check.widenedBy.filter((option) => option !== COVERAGE || !failedOnTests),
      step,
      result,
      isSuspect:
        result === 'failed' && (ofStep.length > 1 || (suspects.includes(step) && suspects.length > 1)),
      notStarted:
        hasRun || result !== 'failed' ? undefined : failures.find((one) => one.notStarted)?.notStarted,
      tools: [...new Set(its.flatMap(({ tool }) => tool ?? []))],
      announced: (hasOneTask && check.isTask && ending.announced) || [],
      tally: tally && { ...tally, scopes: check.paths.map(hashOf) },
    }));
  });
  const result = (['failed', 'unknown', 'passed'] as const).find((one) =>
    checks.some((run) => run.result === one),
  );
  return { checks, result: result ?? 'unknown', fatesOf: fates };
}

/** The `echo` steps whose lines the output has, each with whether that line ends in a success. */
function echoesIn(steps: Step[], { lines = [] }: Ending): Map<number, boolean> {
  const found = new Map<number, boolean>();
  for (const shape of new Set(steps.flatMap(({ echoes }) => echoes ?? []))) {
    const echoing = steps.flatMap(({ echoes }, index) => (echoes === shape ? index : []));
    const printed = lines.filter((line) => line.shape === shape);
    // With more or fewer such lines than steps, it is not known which printed which.
    if (printed.length === echoing.length)
      echoing.forEach((index, at) => found.set(index, printed[at]?.endsInSuccess === true));
  }
  return found;
}

function factFrom(
  steps: Step[],
  index: number,
  said: Said | undefined,
  ending: Ending,
  hasNoOtherOutput: boolean,
): 'succeeded' | 'failed' | undefined {
  const step = steps[index] as Step;
  const { own = [], shared = [] } = said ?? {};
  const hasPass = said !== undefined && saysPassed(step, filtersOf(steps, index), said, ending);
  // Something else on the line may be what was not found.
  if (own.some(({ passed, notStarted }) => !passed && !(notStarted && hasPass))) return 'failed';
  if (typeof ending.exitCode !== 'number' || shared.some(({ passed }) => !passed)) return undefined;
  // Beside another check's output, the first error would still be there to see.
  const showsNoError =
    step.shown === 'start' &&
    own.length === 0 &&
    ending.summaries?.every(({ passed }) => passed) &&
    ending.summaries.length > 0;
  const isClean =
    (hasNoOtherOutput || showsNoError) && ending.exitCode === 0 && isSilentWhenClean(step, ending);
  return hasPass || isClean ? 'succeeded' : undefined;
}

/** Whether the line, when it was killed, can only have been waiting for this step or an earlier check. */
function wasRunningLast(steps: Step[], index: number): boolean {
  return steps
    .slice(index + 1)
    .every(({ isFilter, checks, echoes }) => isFilter || checks.length > 0 || echoes !== undefined);
}
