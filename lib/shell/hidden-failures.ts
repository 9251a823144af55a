/** Whether a filter can have removed the evidence of a failure, and left a passing summary. */
import type { Filter } from './filters';
import type { Step } from './model';
import type { OutputFacts } from './output';
import { COVERAGE } from './selection';
import type { Summary } from './summaries/model';

/** One way to fail, as excerpts that each end in a line that shows it. One such line is enough. */
type Way = string[];

/** These runners can print a pass and fail all the same. */
const BESIDE_A_PASS: Record<string, Way[]> = {
  vitest: [
    [' Test Files  1 failed (1)', ' FAIL  a.test.js [ a.test.js ]'],
    [
      ' Test Files  1 passed (1)\n      Tests  1 passed (1)\n     Errors  1 error',
      'Vitest caught 1 unhandled error during the test run.',
    ],
  ],
  jest: [['Test Suites: 1 failed, 1 total', 'FAIL ./a.test.js']],
  node: [
    ['# pass 1\n# fail 1', 'ℹ pass 1\nℹ fail 1', 'not ok 1 - a', '✖ a (1ms)'],
    ['# pass 1\n# fail 0\n# cancelled 1', 'ℹ pass 1\nℹ fail 0\nℹ cancelled 1', 'not ok 1 - a', '✖ a (1ms)'],
  ],
  bun: [[' 1 pass\n 1 fail'], [' 1 pass\n 0 fail\n 1 error']],
};
/** Any other sums up its run in one line, but a task or a script can start a second run. */
const OF_ANOTHER_RUN: Way[] = [
  ['1 failed in 0.10s', 'FAILED a.py::test_a'],
  ['1 error in 0.10s', 'ERROR a.py'],
];
const MISSED_COVERAGE: Record<string, { way: Way; linesFromEnd: number }> = {
  vitest: { way: ['ERROR: Coverage for lines (5%) does not meet global threshold (9%)'], linesFromEnd: 1 },
  jest: { way: ['Jest: "global" coverage threshold for lines (9%) not met: 5%'], linesFromEnd: 7 },
  pytest: { way: ['FAIL Required test coverage of 9% not reached. Total coverage: 5%'], linesFromEnd: 2 },
};
/** How far above a partial pass its failure can stand. Other runners print theirs last. */
const FAILS_ABOVE: Record<string, number> = {
  vitest: Infinity,
  jest: Infinity,
  dotnet: Infinity,
  playwright: 3,
  '': 3,
};
/** Blank lines at the ends of an output count for a filter, and may not be in the log. */
const BLANK_ENDS = 3;

/** `runs` is how many checks of the line can have printed such a summary. */
export function mayHideFailure(
  { checks, words }: Step,
  filters: Filter[],
  { tool = '', partial }: Summary,
  { height = Infinity, passCount = 0 }: OutputFacts,
  runs: number,
): boolean {
  const isOneRun = checks.every(
    ({ runner, isTask, target }) => runner === tool || (!isTask && target !== 'script'),
  );
  const measures = checks.some(({ widenedBy, target }) => widenedBy.includes(COVERAGE) || /cov/.test(target));
  const coverage = measures ? MISSED_COVERAGE[tool] : undefined;
  const ways = [
    ...(BESIDE_A_PASS[tool] ?? (isOneRun ? [] : OF_ANOTHER_RUN)),
    ...(coverage ? [coverage.way] : []),
  ];
  const isKept = (excerpt: string): boolean =>
    filters.every(({ keeps }) => keeps?.(excerpt.split('\n')) ?? true);
  if (filters.some(({ trims }) => trims) || !ways.every((way) => way.some(isKept))) return true;

  // These go on after a package has failed, and do not say so again at the end.
  const goesOn =
    (words[0] === 'npm' &&
      (passCount > runs || words.some((word) => /^(?:-ws|--ws|--workspaces)$/.test(word)))) ||
    (words[0] === 'make' && words.some((word) => /^(?:-k|--keep-going)$/.test(word)));
  const isOneProject = checks.every(({ paths }) => paths.some((path) => /\.\w\wproj$/.test(path)));
  const needed = goesOn
    ? Infinity
    : Math.max((partial && !isOneProject && FAILS_ABOVE[tool]) || 1, coverage?.linesFromEnd ?? 1);
  return filters.some(({ first, last }, at) => {
    // Fewer lines than it keeps show that it cut none, unless a later search took some away.
    const isWhole =
      height + BLANK_ENDS < (first ?? last ?? 0) && !filters.slice(at + 1).some(({ keeps }) => keeps);
    return !isWhole && (first !== undefined ? ways.length > 0 : last !== undefined && last < needed);
  });
}
