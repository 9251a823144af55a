/** What is kept of a command's output beside its summaries. None of it is text from that output. */
import { countBy } from 'remeda';
import { nameOfCheck } from './known-checks';
import { readCommand } from './read';
import { lineOf, type Line } from './lines';
import { readSummaries } from './summaries/read';
import { readTally, type Tally } from './tally';

export interface OutputFacts {
  /** Its last short lines, by which an `echo` of the command is recognised. */
  lines?: Line[];
  /** How many lines it has, not counting a package manager's own. Missing if there are many. */
  lineCount?: number;
  /** How many lines it has with the blank ones, as `head` and `tail` count them. Kept only beside a pass. */
  height?: number;
  /** The checks that a package manager said it would run. */
  announced?: string[];
  /** How many runs its last lines say have passed. Equal summaries are otherwise kept once. */
  passCount?: number;
  tally?: Tally;
  /** Windows PowerShell exits with 1 once a program writes to a redirected stderr, however that program ends. */
  hasStderrError?: true;
}

const KEPT_LINES = 12;
const MAX_LINE_LENGTH = 100;
const START_LENGTH = 1000;
/** npm and pnpm print the script's name and then its command. Yarn and Bun print the command. */
const BANNER =
  /^(?:> \S*@\S* (\S+).*|[>$] (.+)|yarn run v[\d.]+|Done in [\d.]+s\.|\[stderr\]|\(no output\))$/;

/** `start` is the output as it was logged. `end` is its end without dsh's markers, and all of it if it `isWhole`. */
export function readOutput(start: string, end: string, isWhole: boolean, hasPass: boolean): OutputFacts {
  const texts = end
    .split('\n')
    .map((line) => line.trim())
    .filter((line) => line !== '' && !BANNER.test(line));
  const lines = texts
    .slice(-KEPT_LINES)
    .flatMap((line) => (line.length <= MAX_LINE_LENGTH ? lineOf(line) : []));
  const announced = /^\s*(?:> |\$ |yarn run)/.test(start)
    ? start.slice(0, START_LENGTH).split('\n').flatMap(checksAnnounced)
    : [];
  return {
    lines: lines.length > 0 ? lines : undefined,
    lineCount: isWhole && texts.length <= KEPT_LINES ? texts.length : undefined,
    height: hasPass ? start.trim().split('\n').length : undefined,
    hasStderrError: start.includes('NativeCommandError') || undefined,
    passCount: hasPass ? passesIn(texts) : undefined,
    tally: readTally(start, end),
    announced: announced.length > 0 ? [...new Set(announced)] : undefined,
  };
}

/** One run can print several such lines, but each in other words. */
function passesIn(texts: string[]): number {
  const passes = texts.filter((line) =>
    readSummaries(` ${line}`)
      .concat(readSummaries(line))
      .some(({ passed, partial }) => passed && !partial),
  );
  return Math.max(0, ...Object.values(countBy(passes, (line) => lineOf(line).shape)));
}

function checksAnnounced(line: string): string[] {
  const [, script, command] = BANNER.exec(line.trim()) ?? [];
  if (command === undefined && script === undefined) return [];
  const { steps } = readCommand(command ?? `npm run ${script}`, 'bash').script;
  return steps.flatMap(({ checks }) => checks.map(nameOfCheck));
}
