/** A form is the shape of one line of output, with what that line says of the run. */
import type { Summary } from './model';

/** A line that has a form, and its surroundings. Blank lines, colours and prefixes are gone. */
export interface Place {
  match: RegExpExecArray;
  /** What a task runner put before the line, or nothing. */
  prefix: string;
  /** Up to `count` neighbouring lines, joined. */
  before(count: number): string;
  after(count: number): string;
  /** Whether any line of the output matches. Remembered by the pattern's identity. */
  has(pattern: RegExp): boolean;
}

export type Guard = (at: Place) => boolean;

export interface Form {
  /** Starts with `^`. No flags, back-references or named groups, because all forms are also joined into one. */
  line: RegExp;
  when?: Guard;
  says: Summary;
}

const VERDICTS = {
  noTarget: { passed: false, notStarted: 'no-target' },
  noProgram: { passed: false, notStarted: 'no-program' },
  fail: { passed: false },
  pass: { passed: true },
  partial: { passed: true, partial: true },
} as const satisfies Record<string, Summary>;

type Verdict = keyof typeof VERDICTS;
type Row = RegExp | [RegExp, Guard];

/** One program's forms. The first form that fits a line wins, so failures are put before passes. */
export function forms(source: Pick<Summary, 'tool' | 'kind'>, rows: Partial<Record<Verdict, Row[]>>): Form[] {
  return (Object.keys(VERDICTS) as Verdict[]).flatMap((verdict) =>
    (rows[verdict] ?? []).map((row) => {
      const [line, when] = Array.isArray(row) ? row : [row];
      return { line, when, says: Object.freeze({ ...VERDICTS[verdict], ...source }) };
    }),
  );
}

export function follows(pattern: RegExp, within = 1): Guard {
  return (at) => pattern.test(at.before(within));
}

export function precedes(pattern: RegExp, within = 1): Guard {
  return (at) => pattern.test(at.after(within));
}

export function alongWith(pattern: RegExp): Guard {
  return (at) => at.has(pattern);
}

export function not(guard: Guard): Guard {
  return (at) => !guard(at);
}

/** For a verdict that reads the same when nothing ran: `none` says that no test ran, and `some` that some did. */
export function unlessEmpty(none: RegExp, some: RegExp): Guard {
  return (at) => !at.has(none) || at.has(some);
}

/** The first captured count exceeds the second, as when more tests ran than were skipped. */
export function firstExceedsSecond({ match }: Place): boolean {
  return Number(match[1]) > Number(match[2] ?? 0);
}
