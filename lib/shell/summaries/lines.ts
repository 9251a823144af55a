/** Takes away what terminals and task runners add to the lines that a program prints. */
import { startOf } from '@/lib/shorten';

// eslint-disable-next-line no-control-regex
const ESCAPES = /\x1b(?:\[[\d;?]*[A-Za-z]|\][^\x07\x1b\n]*(?:\x07|\x1b\\))/g;

/** No form needs more of a line, and the limit bounds what any pattern can cost. */
const LONGEST = 300;

const PREFIXES = [
  // turbo: `@acme/web:test:unit: `. A name with a dot or a line number would be a grep hit.
  /(?:@[\w.-]+\/[\w.-]+|[a-z][\w-]*|\/\/)(?::[a-z][\w-]*)+:(?: |$)/,
  // pnpm -r: `packages/web test: `. A hash would be `git log --oneline`.
  /(?:\.|[\w.@-]+\/[\w./@-]+|(?![\da-f]{7,40} )[a-z][\w-]*(?= (?:test|lint|build|check|type))) [a-z][\w:-]*:(?: |$)/,
  // mise and concurrently: `[test] `
  /\[(?!(?:info|warn|warning|error|debug|trace|log)\])[a-z\d/][\w:/.@-]*\](?: |$)/,
  // docker compose: `web-1  | `
  /[a-z][\w.-]*(?:[-_]\d+ +| {2,})\|(?: |$)/,
  // docker build: `#12 3.456 `
  /#\d+ \d+\.\d+(?: |$)/,
  // `| grep -n`
  /\d+:(?!\d+[: ])/,
];
const PREFIX = new RegExp(`^(?:${PREFIXES.map(({ source }) => source).join('|')}){1,3}`);

/** A message in `git log` or `git show` may quote an old run. */
const COMMIT = /^commit [\da-f]{7,40}\b.*\n(?:[A-Z]\w+: .*\n){1,6}\n(?: {4}.*\n?){1,500}/gm;

/** `output` without colours, and with one kind of line ending. A lone carriage return redraws a progress line. */
export function plainText(output: string): string {
  const text = output.includes('\x1b') ? output.replace(ESCAPES, '') : output;
  return text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text;
}

/** A cut line ends in a mark, so that it cannot fit a form that must reach the end of the line. */
export function shorten(padded: string): string {
  const line = padded.trimEnd();
  return startOf(line, LONGEST);
}

/** The lines that say something: not the blank ones, with or without a prefix, and not commit messages. */
export function splitLines(text: string): string[] {
  return text
    .replace(COMMIT, '')
    .split('\n')
    .map(shorten)
    .filter((line) => withoutPrefix(line) !== '');
}

export function withoutPrefix(line: string): string {
  return line.replace(PREFIX, '');
}
