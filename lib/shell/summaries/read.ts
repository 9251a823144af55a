/** Reads what runners and compilers say of their own runs in the output of a command. */
import { chunk, uniqueBy } from 'remeda';
import { BUILDS } from './builds';
import { findCue, someCuedLine } from './cues';
import type { Form, Place } from './form';
import { JAVASCRIPT_TESTS } from './javascript-tests';
import { LAUNCHES } from './launches';
import { plainText, shorten, splitLines, withoutPrefix } from './lines';
import type { Summary } from './model';
import { SCRIPTS } from './scripts';
import { STATIC_CHECKS } from './static-checks';
import { TESTS } from './tests';

/** The loose forms of home-made scripts come last, so that a line is credited to the runner that prints it. */
export const FORMS: Form[] = [
  ...JAVASCRIPT_TESTS,
  ...TESTS,
  ...STATIC_CHECKS,
  ...BUILDS,
  ...LAUNCHES,
  ...SCRIPTS,
];

function anyOf(forms: Form[]): RegExp {
  return new RegExp(`^(?:${[...new Set(forms.map(({ line }) => line.source.slice(1)))].join('|')})`);
}

/** One joined pattern costs far less than its parts tried in turn. */
const ANY_FORM = anyOf(FORMS);
const SHELVES = chunk(FORMS, 16).map((forms) => ({ forms, any: anyOf(forms) }));

/** A compiler puts a column or one space after `file:12:`. Hits are common, and their paths are slow to rule out. */
const GREP_HIT = /^[^\s:]+:\d+:(?!\d| \S)/;

/** The distinct summaries in `output`, in the order of their first lines. */
export function readSummaries(output: string): Summary[] {
  const plain = plainText(output);
  if (!someCuedLine(plain, (line) => textWithForm(shorten(line)) !== undefined)) return [];

  const lines = splitLines(plain);
  const surroundings = surroundingsIn(lines);
  const found = new Set<Summary>();
  lines.forEach((line, index) => {
    const text = findCue(line) >= 0 && textWithForm(line);
    const summary = text && readLine(text, { ...surroundings(index), prefix: line.slice(0, -text.length) });
    if (summary) found.add(summary);
  });
  return uniqueBy([...found], (summary) => JSON.stringify(summary));
}

/** Some forms start with what looks like a prefix, so the whole line is tried first. */
function textWithForm(line: string): string | undefined {
  if (GREP_HIT.test(line)) return undefined;
  if (ANY_FORM.test(line)) return line;
  const text = withoutPrefix(line);
  return text !== line && ANY_FORM.test(text) ? text : undefined;
}

function readLine(text: string, around: Omit<Place, 'match'>): Summary | undefined {
  for (const { forms, any } of SHELVES) {
    if (!any.test(text)) continue;
    for (const { line, when, says } of forms) {
      const match = line.exec(text);
      if (match && (!when || when({ ...around, match }))) return says;
    }
  }
  return undefined;
}

type Surroundings = (index: number) => Pick<Place, 'before' | 'after' | 'has'>;

function surroundingsIn(prefixed: string[]): Surroundings {
  const lines = prefixed.map(withoutPrefix);
  const answers = new Map<RegExp, boolean>();
  const has = (pattern: RegExp): boolean => {
    const answer = answers.get(pattern) ?? lines.some((line) => pattern.test(line));
    answers.set(pattern, answer);
    return answer;
  };
  return (index) => ({
    has,
    before: (count) => lines.slice(Math.max(0, index - count), index).join('\n'),
    after: (count) => lines.slice(index + 1, index + 1 + count).join('\n'),
  });
}
