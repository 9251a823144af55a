/** Finds private keys in PEM, whole or in part. */
import { matchAt, spansAfter, type Finder, type Span } from './spans';

const BEGIN = /-----BEGIN [A-Z ]{0,30}PRIVATE KEY(?: BLOCK)?-----/g;
const END = /-----END [A-Z ]{0,30}PRIVATE KEY(?: BLOCK)?-----/g;
/** What there is of a key that was cut off. */
const BODY =
  /(?:(?:[\s"'+,-]|\\[nr]){1,80}(?:[A-Za-z\d/][A-Za-z\d+/=]{15,}|(?:Proc-Type|DEK-Info): [\w,-]+|[A-Za-z\d/][A-Za-z\d+/=]*$)){1,400}/y;
/** Code that reads or writes keys has the first line alone: as a whole string, or with nothing but a hole after it. */
const NO_KEY_FOLLOWS =
  /(?:\\[nr]){0,2}(?:["'`/](?![\s+,.\\"'`-]{0,80}(?:[A-Za-z\d+/]{16}|Proc-Type))|\$\{|\.\*|[([]|\\s)/y;

/** A diff can start inside a private key, whose lines are then known by their width. */
const KEY_WIDTH = 64;
const KEY_LINE = /[ \t+-]{0,40}["']?([A-Za-z\d+/]{64}(?:[A-Za-z\d+/]{6})?)(?=$|["'\\])/my;
/** The last one is shorter. */
const LAST_KEY_LINE =
  /^[ \t+-]{0,40}["']?([A-Za-z\d+/=]{4,70})(?=(?:\\n)?["' +,]{0,4}\r?\n[ \t"'+-]{0,40}-----END [A-Z ]{0,30}PRIVATE KEY)/gm;

export const privateKeys: Finder = {
  cues: ['private key'],
  find: (text) => [
    ...wholeKeys(text),
    ...spansAfter(LAST_KEY_LINE, text, ({ 1: line = '' }, end) => ({ start: end - line.length, end })),
  ],
};

function wholeKeys(text: string): Span[] {
  let hasEnd = true;
  return spansAfter(BEGIN, text, ({ index: start }, after) => {
    if (matchAt(NO_KEY_FOLLOWS, text, after)) return undefined;
    const last = hasEnd ? matchAt(END, text, after) : null;
    if (last) return { start, end: last.index + last[0].length };
    hasEnd = false;
    const body = matchAt(BODY, text, after)?.[0];
    return body ? { start, end: after + body.length } : undefined;
  });
}

export function keyLines(text: string): Span[] {
  const spans: Span[] = [];
  if (!text.includes('\n')) return spans;
  // No word announces these, so every text is asked. Going from line to line spares the short ones.
  for (let from = 0, to; from < text.length; from = to + 1) {
    to = text.indexOf('\n', from);
    if (to < 0) to = text.length;
    const match = to - from >= KEY_WIDTH && matchAt(KEY_LINE, text, from);
    if (!match) continue;
    const [whole, line = ''] = match;
    if (isBase64(line)) spans.push({ start: from + whole.length - line.length, end: from + whole.length });
  }
  return spans;
}

/** A hash in hex has one case, a long name seldom has a digit, and the alphabet is no key. */
function isBase64(line: string): boolean {
  return /\d/.test(line) && /[a-z]/.test(line) && /[A-Z]/.test(line) && !line.includes('ABCDEFGHIJKLMNOP');
}
