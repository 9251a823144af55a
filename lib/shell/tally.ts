/** How much a run of tests ran, and where it failed. Paths are kept as hashes, because they come from the output. */
import { hashOf } from './lines';
import { plainText } from './summaries/lines';

export interface Tally {
  tool: string;
  /** How many tests passed or failed. For Vitest and Jest these are files, since one that cannot load has no tests. */
  ran: number;
  /** For each file with a failure, its own path and that of each folder above it. */
  failedIn: number[][];
}

const RUNNERS = [
  {
    tool: 'pytest',
    counts: /^(?:=+ )?((?:\d+ [a-z]+(?:, )?){1,8}) in [\d.]+s\b/gm,
    failure: /^(?:FAILED|ERROR) ([^\s:]+)\.py::/gm,
  },
  { tool: 'vitest', counts: /^ Test Files {2}(.+)/gm, failure: /^ FAIL {2}(\S+) [>[]/gm },
  { tool: 'jest', counts: /^Test Suites: (.+)/gm, failure: /^FAIL (\S+)(?: \([\d.]+ m?s\))?$/gm },
];
const MAY_COUNT = /\d (?:passed|failed)/;
/** The run stopped early, or failed outside its files. */
const INCOMPLETE = /^!+ (?:stopping|Interrupted|Keyboard|xdist)|^ +Errors {2}\d|^Test Suites: .*\d of \d/m;
const MAX_FILES = 20;

/** Returns nothing unless the output is that of one whole run, and names every failure that it counts. */
export function readTally(output: string, end: string): Tally | undefined {
  if (!MAY_COUNT.test(end)) return undefined;
  const text = plainText(output);
  const [run, another] = RUNNERS.flatMap((runner) =>
    [...text.matchAll(runner.counts)].map(([, line = '']) => ({ ...runner, line })),
  );
  if (!run || another || INCOMPLETE.test(text)) return undefined;
  const count = (word: string): number => Number(new RegExp(`(\\d+) ${word}`).exec(run.line)?.[1] ?? 0);
  const failed = count('failed') + count('error');
  const named = failed > 0 ? [...text.matchAll(run.failure)].map(([, path = '']) => path) : [];
  const files = [...new Set(named)];
  if ((run.tool === 'pytest' ? named : files).length !== failed || files.length > MAX_FILES) return undefined;
  const failedIn = files.map((path) =>
    path
      .replace(/^\.\//, '')
      .split(/[\\/]/)
      .map((_name, at, names) => hashOf(names.slice(0, at + 1).join('/'))),
  );
  return { tool: run.tool, ran: count('passed') + failed, failedIn };
}

/** A tally with the paths that its run was limited to. */
export interface RunTally extends Tally {
  scopes: number[];
}

/**
 * Whether a pass ran every file that failed before, and no fewer tests. The counts alone would not do: a
 * new test in those paths can take the place of the one that failed outside them.
 */
export function repeats(passed: RunTally, failed: Tally): boolean {
  return (
    passed.tool === failed.tool &&
    passed.ran >= failed.ran &&
    failed.failedIn.length > 0 &&
    failed.failedIn.every((places) => places.some((place) => passed.scopes.includes(place)))
  );
}
