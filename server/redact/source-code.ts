/** Tells source code from a literal that is written without quotes. */
import { anyOf } from '@/lib/patterns';
import { scrambledAt } from './read-value';
import { matchAt } from './spans';
import { formOf } from './value-forms';
import { CODE_WORDS, wordsOf } from './vocabulary';

const IDENTIFIER = /^[A-Za-z_$][\w$]*$/;
const MEMBERS = /^[&*!@$-]{0,2}[A-Za-z_$][\w$]*(?:(?:[?!]?\.#?|->|::|\\)[A-Za-z_$][\w$]*)+[!?]?$/;
const CONSTANT = /^_*[A-Z]+\d{0,3}(?:_+[A-Z]*\d{0,3})+$/;

/** The start of a call, a subscript or a generic type. */
const CALLEE =
  /[&*!@$+-]{0,2}[A-Za-z_$][\w$]{0,60}(?:(?:[?!]?\.#?|->|::|\\)[\w$]{1,60}){0,8}(?:!|\?\.|::)?[([<{]/y;
/** What follows it in code. In a password, a bracket is followed by more of the password. */
const ARGUMENTS =
  /[\w\s$.,*&=:+/|?-]{0,120}?(?:(?<![\w$]\r?)(?:[\r\n]|$)|[([<{"'`\\]|[)\]>}](?![\w!@#$%^]))/y;

const OPENS_EXPRESSION = anyOf(
  [
    /[([{](?:[\s"'`([{)\]}.]|$|[\w$.]{1,60}(?:[\s,:=([]|[)\]}](?![\w!@#$%^])))/,
    // An operator, a comment, a regular expression, or a tag or an alias of YAML.
    /[-+*/=<>|&!?~^%#]{1,3}(?:[\s([]|$)|\/[/*^[(\\]|<<|[!*&]{1,2}[A-Za-z_][A-Za-z_-]{0,60}(?:$|[\s,;)])/,
    // A variable of minified code.
    /[A-Za-z_$][\w$]?[,)}\]]/,
    /(?:await|new|typeof|keyof|yield|async|function|lambda|not|readonly|unique|require) /,
  ],
  'y',
);

/** Code wherever it stands. */
export function isExpressionAt(text: string, start: number, value: string): boolean {
  if (scrambledAt(text, start)) return false;
  const callee = matchAt(CALLEE, text, start)?.[0];
  if (callee) return !isRandom(callee) && matchAt(ARGUMENTS, text, start + callee.length) !== null;
  return matchAt(OPENS_EXPRESSION, text, start) !== null || (CONSTANT.test(value) && !isRandom(value));
}

/** `config.secret1`, and not `hvs.CAESIJ7x…`. */
export function isMemberAccess(value: string): boolean {
  return MEMBERS.test(value) && !isRandom(value);
}

export function isIdentifier(value: string): boolean {
  return IDENTIFIER.test(value);
}

/** Whether it has the words that programmers give to variables and types. `password123` has a number as well, and `s3cret_pass` a digit for a letter. */
export function readsAsCode(value: string): boolean {
  if (!(isIdentifier(value) || MEMBERS.test(value)) || isRandom(value)) return false;
  const plain = value.replace(/(?<=base|int|utf|sha|bytes|\bb)\d+|(?<=ed)25519/gi, '_');
  return wordsOf(plain).some((word) => CODE_WORDS.has(word)) && !/\d[\da-z]/.test(plain);
}

/** These have the words of code, but are far more often what someone typed for a password. */
export function isStockPassword(value: string): boolean {
  return (
    /^secret$|^(?:my|super|top|dev|test)(?:[._]?secret|_pass)/i.test(value) ||
    /^(?:My\w+|Password)\d$/.test(value)
  );
}

function isRandom(value: string): boolean {
  return value.split('.').some((part) => formOf(part) === 'random');
}
