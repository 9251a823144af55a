/** Judges a name by its words. The last one says what the thing is, and those before it say what kind. */
import {
  GRANTS_ACCESS,
  OPENS_NOTHING,
  OWNERS,
  PROPERTIES,
  REFERS_ELSEWHERE,
  SPEAKS_OF,
  VARIANTS,
  wordsOf,
} from './vocabulary';

/** How sure it is that what goes by a name is secret: `password`, `token`, `ACME_KEY` and `key` are one of each. */
export type Certainty = 'certain' | 'likely' | 'possible' | 'remote';

/** Every name that `judgeName` knows has one of these in it. */
export const NAME_CUES = ['pass', 'pw', 'secret', 'token', 'key', 'auth', 'cred', 'salt', 'pepper', '_pat'];

/** The noun may be run together with the word before it, as in `PGPASSWORD` and `apikey`. */
const NOUN =
  /^(.*?)(pass(?:word|wd|phrase|code)?|pwd?|secret|token|key|auth(?:orization)?|cred(?:ential)?|salt|pepper|pat)(s?)$/;
const PASSWORD_OPTIONS = /^(?:require|(?:src|dest)?(?:store|key)|user)pass$|^masterauth$/;

export function judgeName(name: string): Certainty | undefined {
  const words = wordsOf(name);
  while (words.length > 1 && saysWhichOne(words.at(-1) ?? '')) words.pop();
  const last = words.pop() ?? '';
  if (PASSWORD_OPTIONS.test(last)) return 'certain';
  const [, joined, noun, plural] = NOUN.exec(last) ?? [];
  if (noun === undefined) return isOneOfSeveral(name, last) ? 'possible' : undefined;
  // `monkey`, `bypass` and `compat` are words of their own.
  if (joined && noun.length < 5 && !opensSomething(joined)) return undefined;
  const kind = joined || (words.findLast((word) => !/^\d/.test(word) && !VARIANTS.has(word)) ?? '');
  // What holds a `token` says nothing of its kind, unless it is a service.
  if (/\.(?:token|pass)$/i.test(name) && !opensSomething(kind)) return 'likely';
  // No list has every service that a variable may be for.
  const unknown = isUpperCase(name) ? 'possible' : 'remote';
  if (/^(?:key|token)$/.test(noun) && OPENS_NOTHING.has(kind) && !(noun === 'token' && OWNERS.has(kind)))
    return words.slice(0, -1).some((word) => OWNERS.has(word)) && !kind.startsWith('pub')
      ? 'remote'
      : undefined;
  if (noun === 'secret' && REFERS_ELSEWHERE.has(kind)) return undefined;
  if (SPEAKS_OF.has(kind) || (SPEAKS_OF.has(words[0] ?? '') && !name.includes('.'))) return unknown;
  return (!plural && judgeNoun(noun, kind, isUpperCase(name))) || (kind ? unknown : 'remote');
}

/** As the names of environment variables are. */
export function isUpperCase(name: string): boolean {
  return !/[a-z]/.test(name);
}

function judgeNoun(noun: string, kind: string, upperCase: boolean): Certainty | undefined {
  switch (noun) {
    case 'key':
      return opensSomething(kind) ? 'certain' : undefined;
    case 'token':
    case 'pass':
      if (opensSomething(kind) || kind === 'user' || kind === 'session') return 'certain';
      return noun === 'token' || kind === '' || upperCase ? 'likely' : undefined;
    case 'salt':
    case 'pepper':
      return upperCase ? 'certain' : 'likely';
    case 'authorization':
      return 'likely';
    case 'auth':
    case 'cred':
    case 'credential':
    case 'pat':
      return OWNERS.has(kind) ? 'likely' : undefined;
    default:
      return 'certain';
  }
}

/** `DB_PASSWORD_REPLICA` is a password, and `DB_PASSWORD_FILE` is not. */
function isOneOfSeveral(name: string, last: string): boolean {
  return /(?:PASSWORD|SECRET|(?:API|SECRET)_KEY|TOKEN)_[A-Z]+$/.test(name) && !PROPERTIES.has(last);
}

function opensSomething(word: string): boolean {
  return GRANTS_ACCESS.has(word) || OWNERS.has(word);
}

function saysWhichOne(word: string): boolean {
  return /^\d/.test(word) || VARIANTS.has(word) || OWNERS.has(word);
}
