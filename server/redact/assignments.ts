/** Reads `name = value` and `name: value`, whose meaning depends on a language that has to be guessed from the line. */
import { ENDS, isQuoteAt, readValue } from './read-value';
import { isUpperCase } from './secret-names';
import type { Place } from './secret-values';
import { isExpressionAt, isIdentifier, isMemberAccess, isStockPassword, readsAsCode } from './source-code';
import { matchAt, type Span } from './spans';
import { PROSE_WORDS } from './vocabulary';

export interface Name extends Span {
  text: string;
}

/** How to read the value at `start`. */
export interface Reading {
  start: number;
  place: Place;
  end?: RegExp;
}

/** A name with the first word of its bare value, and a look at what stands around the two. */
interface Pair {
  name: string;
  word: string;
  restOfLine: () => string;
  before: (pattern: RegExp) => boolean;
  after: (pattern: RegExp) => boolean;
}
type Verdict = Omit<Reading, 'start'> | undefined;

// What stands before a name. A diff has its mark in the first column, and a string may hold lines of its own.
const LINE_START = /(?<=(?:^|\n|\\n)[+-]?[ \t]{0,80}(?:[-#] )?)/y;
const FIRST_COLUMN = /(?<=(?:^|\n|\\n)[+ -]?)/y;
const IN_INI_SECTION =
  /(?<=(?:^|\n)[+ -]?\[[\w ."-]{1,60}\]\r?\n(?:(?:[^\n=#;]{1,60}=[^\n(]{0,200}|[+ -]?[#;][^\n]{0,200}|[+ -]?\r?)\n){0,12}[+ \t-]{0,9})/y;
const IN_ENVIRONMENT_LIST =
  /(?<=\benv(?:ironment)?:\r?\n(?:[+ -] {0,40}- [^\s][^\n]{0,200}\n){0,30}[+ -] {0,40}- )/y;
const IN_FLOW_MAP = /(?<=(?:^|\n)[+-]? {0,80}(?:- |[\w-]{1,40}: )\{[\w :,.-]{0,200})/y;
const QUOTED_WHOLE =
  /(?<=(?:(?:^|\n)[+ -]? {1,40}- | -[eH] | --(?:env|build-arg|from-literal|header)[ =]|\bset )(["']))/y;
const IN_QUERY = /(?<=[\w/}"'`]\?|[^&\s]&(?:amp;)?)/y;
const IN_CONNECTION_STRING =
  /(?<=(?:[A-Za-z][a-z]{2}|ID|Id|[A-Z]{3})=[^;\n]{0,200}; ?)(?<!\b(?:export|set) \w{1,60}=[^;\n]{0,200}; ?)/y;
/** The connection strings of libpq and Redis. */
const AFTER_HOST = /(?<=\b(?:host|port|user|dbname)=[^\s,]{1,80} |:\d{4,5},)/y;
const IN_SUBSTITUTION = /(?<=\$\{)/y;
const DECLARED =
  /(?<=\b(?:const|let|var|val|final|type|[Ss]tring|auto|mut|private|public|static) |[$@]|[)\]]\.)/y;

// What stands after a value.
const CODE_GOES_ON = /[,;)\]}]| {0,9}(?:[-+*/%|&?=<>!{}\]]|(?:if|or|and|as|in)\b)/y;
const ARGUMENT_ENDS = /[,)}]|\r?\n[+-]?[ \t]{0,80}\)/y;
const FLOW_MAP_ENDS = /[\w :,.-]{0,200}\}(?:\r?\n|$)/y;
const LINE_ENDS = /[ \t]{0,80}(?:[\r\n#]|(?<= ); |\\n|$)/y;
const WORDS_GO_ON = / {1,9}[A-Za-z\p{Script=Han}]|\p{Script=Han}/uy;
const MORE_OF_CONNECTION_STRING = /[^;\n"']{1,100};[A-Za-z ]{2,30}=/y;

const OWN_MEMBER = /^(?:this|self|cls|\w)\./;
const CAMEL_CASE = /^[a-z]+[A-Z][A-Za-z]*$/;
const SNAKE_CASE = /^[a-z]*(?:_[a-z]+)+$/;
const DESCRIBES = /^(?:str|string|password|token|key|secret)$|\w(?:ed|ly|ing)$/;

export function readAssignment(
  text: string,
  name: Name,
  operator: string,
  start: number,
): Reading | undefined {
  const isTight = operator === '=';
  const before = (pattern: RegExp): boolean => matchAt(pattern, text, name.start) !== null;
  const word = readValue(text, start);
  if (isQuoteAt(text, start)) {
    if (isTight && word.quote === '`' && word.text.includes(' ')) return undefined;
    return { start, place: isTight && isUpperCase(name.text) ? 'setting' : 'string' };
  }
  if (/^:?=?$/.test(operator) && before(IN_SUBSTITUTION)) return inSubstitution(text, start);
  if (isTight && before(IN_QUERY) && !name.text.includes('.'))
    return { start, place: 'setting', end: ENDS.query };
  if (isTight && isConnectionString(text, name, start)) return inConnectionString(text, word);
  if (isExpressionAt(text, start, word.text) || before(DECLARED)) return undefined;
  const quote = matchAt(QUOTED_WHOLE, text, name.start)?.[1];
  if (quote && !/authorization$/i.test(name.text))
    return { start, place: 'setting', end: ENDS.string(quote) };

  const pair: Pair = {
    name: name.text,
    word: word.text,
    restOfLine: () => readValue(text, start, ENDS.line).text,
    before,
    after: (pattern) => matchAt(pattern, text, word.end) !== null,
  };
  const isColon = /[:：](?!=)/.test(operator);
  const verdict = isTight
    ? afterTightSign(pair)
    : isColon
      ? afterColon(pair, operator)
      : afterSign(pair, operator);
  return verdict && { start, ...verdict };
}

/** `${NAME:-fallback}` in the shell and `${name:fallback}` in Spring. `${NAME:?message}` has no value. */
export function inSubstitution(text: string, start: number): Reading | undefined {
  if (/[?+]/.test(text.charAt(start))) return undefined;
  return { start: text[start] === '-' ? start + 1 : start, place: 'setting', end: ENDS.braces };
}

/** `name=value`: the shell, a properties file, a keyword argument, or minified code. */
function afterTightSign({ name, word, before, after }: Pair): Verdict {
  const isVariable = isUpperCase(name);
  const isCode = readsAsCode(word);
  if (isMemberAccess(word) && (isCode || !(isVariable || before(FIRST_COLUMN)))) return undefined;
  if (OWN_MEMBER.test(name)) return { place: 'code' };
  if (before(IN_ENVIRONMENT_LIST)) return { place: 'setting', end: ENDS.line };
  if (before(AFTER_HOST)) return { place: 'setting' };
  const isNamed = isCode && (CAMEL_CASE.test(word) || SNAKE_CASE.test(word)) && !isStockPassword(word);
  if (isVariable)
    return isNamed && (CAMEL_CASE.test(word) || after(ARGUMENT_ENDS)) ? undefined : { place: 'setting' };
  if (after(ARGUMENT_ENDS) || (after(/;/y) && name.includes('.')))
    return isCode || /^[\w$.]+[,=?|&]/.test(word) ? undefined : { place: 'inline' };
  if (before(FIRST_COLUMN) && name.includes('.')) return { place: 'setting', end: ENDS.line };
  return isNamed ? undefined : { place: 'line' };
}

/** `name = value`: ini, a Makefile, or code. */
function afterSign(pair: Pair, operator: string): Verdict {
  const { name, word, before, after } = pair;
  const isOwnLine = !operator.includes('>') && !OWN_MEMBER.test(name) && before(LINE_START);
  // Code has no name with a hyphen, and seldom one with two dots.
  if (isOwnLine && (/-|\..*\./.test(name) || before(IN_INI_SECTION)) && after(LINE_ENDS))
    return isMemberAccess(word) && readsAsCode(word) ? undefined : { place: 'setting' };
  const mayBeIni = isOwnLine && (before(FIRST_COLUMN) || before(IN_INI_SECTION));
  if (mayBeIni && isStockPassword(word) && after(LINE_ENDS)) return { place: 'line' };
  if (isMemberAccess(word) || readsAsCode(word)) return undefined;
  if (isIdentifier(word) && (after(CODE_GOES_ON) || !(mayBeIni || after(WORDS_GO_ON))))
    return { place: 'code' };
  return mayBeIni ? onOwnLine(pair) : inLine(pair);
}

/** `name: value`: YAML, a header, a sentence, a type, or a member of an object. */
function afterColon(pair: Pair, operator: string): Verdict {
  const { name, word, before, after } = pair;
  const isOwnLine = before(LINE_START) && /^[:：]/.test(operator);
  const isLast = after(LINE_ENDS);
  const isCode = readsAsCode(word);
  const isVariable = isUpperCase(name) && name.includes('_');
  if (isMemberAccess(word) && (isCode || !(isOwnLine && isVariable))) return undefined;
  if (isOwnLine && isLast && isStockPassword(word)) return { place: 'line' };
  if (isOwnLine && isLast && isVariable && !(isCode && /[a-z][A-Z]/.test(word))) return { place: 'setting' };
  if (isCode) return undefined;
  if (operator.includes('：') || (before(IN_FLOW_MAP) && after(FLOW_MAP_ENDS)))
    return { place: after(WORDS_GO_ON) ? 'inline' : 'line' };
  // The name of a header has a hyphen, which no name in code has.
  if (name.includes('-') && !isOwnLine && !after(WORDS_GO_ON)) return { place: 'line' };
  return isOwnLine && !(isIdentifier(word) && after(CODE_GOES_ON) && !after(/;\S/y))
    ? onOwnLine(pair)
    : inLine(pair);
}

function inLine({ after }: Pair): Verdict {
  return { place: after(WORDS_GO_ON) ? 'sentence' : 'inline' };
}

/** A value of YAML or ini may have spaces in it, but so has what a docstring says of a parameter. */
function onOwnLine({ name, restOfLine }: Pair): Verdict {
  const line = restOfLine();
  const words = line.split(' ');
  const isPhrase =
    (isUpperCase(name) || (/^[a-z]/.test(name) && /^[a-z\d]/.test(line))) &&
    words.length <= 8 &&
    words.every((word) => /^\w[\w!@#$%^&*-]*$/.test(word) && !PROSE_WORDS.has(word) && !DESCRIBES.test(word));
  const isValue = words.length === 1 ? !/[,;.]$/.test(line) : isPhrase;
  if (isValue) return { place: 'line', end: ENDS.line };
  return { place: words.length === 1 ? 'inline' : 'sentence' };
}

function isConnectionString(text: string, name: Name, start: number): boolean {
  if (/[._]/.test(name.text) || (isUpperCase(name.text) && !/^(?:PWD|PASSWORD)$/.test(name.text)))
    return false;
  return (
    matchAt(IN_CONNECTION_STRING, text, name.start) !== null ||
    (/^[A-Z][a-z]/.test(name.text) && matchAt(MORE_OF_CONNECTION_STRING, text, start) !== null)
  );
}

/** ODBC puts a value that holds a `;` in braces. */
const IN_BRACES = /\{(?![\w.]{0,60}\}|\{)/y;
/** Spaces belong to the value if a `;` or the end of the string follows, and no command comes before that. */
const UP_TO_NEXT_PART = /(?:(?! [-&|])[^;\n"']){1,100}[;"']/y;

function inConnectionString(text: string, { start, text: word }: Name): Reading | undefined {
  if (matchAt(IN_BRACES, text, start)) return { start: start + 1, place: 'setting', end: ENDS.braces };
  if (isExpressionAt(text, start, word) || (isMemberAccess(word) && readsAsCode(word))) return undefined;
  return {
    start,
    place: 'setting',
    end: matchAt(UP_TO_NEXT_PART, text, start) ? ENDS.connectionString : ENDS.word,
  };
}
