/** Finds names that speak of a secret, and the values that are given to them. */
import type { Name } from './assignments';
import { readValue, secretAt, type Value } from './read-value';
import { judgeName, NAME_CUES, type Certainty } from './secret-names';
import { isSecret } from './secret-values';
import { matchAt, spansAfter, type Finder, type Span } from './spans';
import { SYNTAXES } from './syntaxes';

const NAME_END = new RegExp(`(?:${NAME_CUES.join('|')})[\\w-]{0,60}`, 'gi');
/** No syntax goes on like this, and most code does. */
const NO_JOINER =
  /[;)]|,(?!\s{0,40}(?:["']|default|\w{0,9}value))|\.(?!unwrap_or|orElse|equals)|[[(](?!["'\d\]])/iy;
const NAME_START = /(?<=((?:[A-Za-z_][\w.-]{0,80})?))/y;
const ENVIRONMENT_OBJECT = /(?:process\.|import\.meta\.)env\./y;
/** `API key: …` is one name, and a `pass` that comes after a `user` is a password. */
const MADE_CERTAIN =
  /(?<=\b(?:api|access|secret|auth|bearer|refresh|licen[cs]e|encryption|master) )(?:key|token)\b|(?=pass\b)(?<=\buser(?:name)?["']?:[^{}]{1,120})/iy;
/** No lexer keeps its token there. */
const IN_ENVIRONMENT = /(?<=env[:.]|(?:env|environ|environ\.get)[[(]["'])|env\./iy;
/** Source is full of keys and tokens, and this spares nearly all of them a closer look. */
const MAY_BE_RANDOM = /[^]{0,80}?[=:>'" ](?=[\w+/=.:~-]{16})(?:[A-Za-z_+/=.:~-]{0,40}\d|[A-Za-z]{24})/y;

export const namedValues: Finder = {
  cues: NAME_CUES,
  find: (text) =>
    spansAfter(NAME_END, text, ({ index }, end) =>
      matchAt(NO_JOINER, text, end) ? undefined : secretsOf(text, nameAround(text, index, end)),
    ),
};

function nameAround(text: string, cue: number, end: number): Name {
  let start = cue - (matchAt(NAME_START, text, cue)?.[1]?.length ?? 0);
  // The `n` of an escaped line break is no part of the name.
  if (text[start - 1] === '\\' && text[start] === 'n') start++;
  start += matchAt(ENVIRONMENT_OBJECT, text, start)?.[0].length ?? 0;
  return { start, end, text: text.slice(start, end) };
}

function secretsOf(text: string, name: Name): Span[] {
  const certainty = certaintyOf(text, name);
  if (!certainty || (certainty === 'remote' && !matchAt(MAY_BE_RANDOM, text, name.end))) return [];
  const spans: Span[] = [];
  for (const { lead, joiner, read } of SYNTAXES) {
    const joined = matchAt(joiner, text, name.end)?.[0];
    if (joined === undefined || (lead && !matchAt(lead, text, name.start))) continue;
    const reading = read(text, name.end + joined.length, name, joined);
    if (!reading) continue;
    const value = readValue(text, reading.start, reading.end);
    if (isSecret(value.text, reading.place, certainty, name.text) && !closesString(text, name, value))
      spans.push(secretAt(text, reading.start, reading.end));
  }
  return spans;
}

function certaintyOf(text: string, name: Name): Certainty | undefined {
  const certainty = judgeName(name.text);
  if (certainty === 'likely' && matchAt(IN_ENVIRONMENT, text, name.start)) return 'certain';
  return certainty && matchAt(MADE_CERTAIN, text, name.start) ? 'certain' : certainty;
}

/** In `"password=" + password + "&"`, the quote after the name opens no value. */
function closesString(text: string, name: Name, { quote, start, text: value }: Value): boolean {
  if (!quote || !/^[\s+,;.%:)\]}]/.test(value)) return false;
  const before = text.slice(Math.max(0, name.start - 200), start - quote.length);
  return before.slice(before.lastIndexOf('\n') + 1).split(quote).length % 2 === 0;
}
