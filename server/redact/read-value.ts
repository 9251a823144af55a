/** Finds where a value ends, so that all of it is withheld and nothing after it. */
import { anyOf } from '@/lib/patterns';
import { matchAt, type Span } from './spans';
import { isScrambled } from './value-forms';

export interface Value extends Span {
  /** Without its quotes, and only the start of a long one. */
  text: string;
  quote?: string;
}

/** A value is judged by its start, so that a line of nothing but names is not read again for each of them. */
export const JUDGED_LENGTH = 200;

/** With the prefixes of Python, C#, SQL and the shell, and the backslashes of JSON inside a string. */
const OPENING_QUOTE = /(?:[bruf]|br|rb|[@$NE])?(\\{0,7})("""|'''|["'`“‘「『＂])/y;
const CLOSING_QUOTES: Record<string, string> = { '“': '”', '‘': '’', '「': '」', '『': '』' };
const OPENERS: Record<string, string> = { ')': '(', ']': '[', '}': '{', '>': '<' };

/** Where a bare value ends. */
export const ENDS = {
  /** A word of the shell or of a sentence. Punctuation ends it only if what follows is no more of the same. */
  word: anyOf([
    /[^ -~]|(?<!\\) |\\[nr](?![a-z\d])|\\n(?=\w+[=:])|\\{0,7}["'`](?![\w@#%^*!]+(?:\s|$))|\\(?=[\r\n]|$)|&&|\|\|/,
    /[;|](?=$|[^!-~]|[\\"'`;)}&]|[A-Za-z_./~$({[][\w./~:${}-]*(?:$|[^!-~]|[=;&|()"'`\\<>]))/,
    /&(?=$|[^!-~]|["'`>]|amp;|[\w.[\]-]+=|[a-z]{2,} \S)|,(?=$|[^!-~]|[\\"']|[\w.-]+[=:])/,
    /[)\]}]{1,9}(?=$|[^!-~]|[;&|,.:"'`\\<>{])|<[/<]|[<>]{1,3}(?=$|[\s&/$"']|[a-z]+(?:\.[a-z]+)*(?:\s|$))/,
  ]),
  /** The rest of a line, short of a comment. */
  line: /[\r\n]|\\n|(?<![ \t])[ \t]+(?:#|; |\/\/|\\?(?=[\r\n]|$))/,
  query: /[^!-~]|[&#"'`<>\\|]|[);,](?![\w%])/,
  connectionString: /[;\r\n]|\\{0,7}["'`](?!\w)/,
  braces: /[}\r\n]/,
  element: /[<\r\n]|\]\]>/,
  /** The rest of a string that began before the value. */
  string: (quote: string): RegExp => (quote === '"' ? /\\?"|[\r\n]/ : /['\r\n]/),
};

export function readValue(text: string, start: number, end: RegExp = ENDS.word): Value {
  return read(text, start, end, JUDGED_LENGTH);
}

/** The part of the text to withhold, once a value is known to be secret. */
export function secretAt(text: string, start: number, end: RegExp = ENDS.word): Span {
  return read(text, start, end, text.length);
}

export function isQuoteAt(text: string, index: number): boolean {
  return matchAt(OPENING_QUOTE, text, index) !== null;
}

/** As far as a generated password can go: not into the next command, nor the next field of a form. */
const UNBROKEN = /(?:(?!&[a-z_]{4,30}=|&&[a-z]{2,20}(?:\s|$))[\w!@#$%^&*()+=-]){16,100}(?=$|[^!-~]|[;|"'`])/y;

export function scrambledAt(text: string, index: number): string | undefined {
  const run = matchAt(UNBROKEN, text, index)?.[0];
  if (!run || !isScrambled(run)) return undefined;
  // The bracket of a subshell.
  return run.endsWith(')') && !run.includes('(') ? run.slice(0, -1) : run;
}

function read(text: string, at: number, end: RegExp, limit: number): Value {
  const [opening = '', escapes = '', quote] = matchAt(OPENING_QUOTE, text, at) ?? [];
  const start = at + opening.length;
  const rest = text.slice(start, start + limit);
  const length = quote
    ? quotedLength(rest, CLOSING_QUOTES[quote] ?? quote, escapes.length)
    : bareLength(rest, end);
  return { start, end: start + length, text: rest.slice(0, length), quote };
}

function bareLength(rest: string, end: RegExp): number {
  const scrambled = end === ENDS.word && scrambledAt(rest, 0);
  const found = scrambled ? scrambled.length : rest.search(end);
  let length = found < 0 ? rest.length : found;
  if (end !== ENDS.word) return length;
  // A bracket that the value opened is its own, and a full stop is the sentence's.
  const opener = OPENERS[rest.charAt(length)];
  if (opener && rest.slice(0, length).includes(opener)) length++;
  return rest[length - 1] === '.' && rest[length - 2] !== '.' ? length - 1 : length;
}

/** A string that is never closed, as in a text that was cut, goes on to the end of its line. */
function quotedLength(rest: string, quote: string, escapes: number): number {
  let backslashes = 0;
  for (let index = 0; index < rest.length; index++) {
    const char = rest[index];
    if (char === '\n' || char === '\r') return index;
    // Each level of quoting doubles the backslashes that are content.
    if (rest.startsWith(quote, index) && backslashes % (2 * escapes + 2) === escapes) {
      const escaped = escapes === 0 && matchAt(QUOTE_IN_STRING, rest, index);
      if (!escaped) return index - escapes;
      index += escaped[0].length - 1;
    }
    backslashes = char === '\\' ? backslashes + 1 : 0;
  }
  return rest.length;
}

/** As SQL, YAML and the shell write one. */
const QUOTE_IN_STRING = /'\\''|'"'"'|(?<=[^'"])(?:''|"")(?=\w)/y;
