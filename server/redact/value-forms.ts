/** How far a value is from being an ordinary word. */

/** From `orders` or `created_at`, by `correcthorse`, `hunter2` and `oUjuzpjTJhqd`, to what only a generator writes. */
export const FORMS = ['plain', 'coined', 'mixed', 'garbled', 'random'] as const;
export type Form = (typeof FORMS)[number];

/** Terms whose digits are part of a name. */
const TERM =
  /(?:base|sha|md|utf|u?int|float|aes|rsa|[hre]s|ed|pkcs|x|oauth|argon|pbkdf|http|ipv|iso|rfc|win|ec|sm)[-_]?(?:25519|8601|[1-4]0\d\d|128|192|256|384|509|512|12|16|32|64|[1-8])(?!\d)|(?<![a-z\d])(?:v\d|s3|i18n|k8s|2fa)(?!\d)/gi;
const ENGLISH_ENDING =
  /(?:[ts]ions?|ments?|ed|ing|ly|[ai]ble|ers?|ors?|ive|ous|[ae]n(?:ces?|t)|ity|ies|al|ic|ure|ace|ary|ate|ize)$/;

/** Each letter, and then those that commonly follow it in English words and in names. */
const FOLLOWERS = `
  abcdfgiklmnprstuvwxy baceijlorsuy cacehiklmorstu dadeilnorstu eabcdefgiklmnopqrstvwxy faefilorstuy gaeghilnorsu haeiortu
  iabcdefglmnoprstvxz jeu kaeilnsw lacdefilnopstuy mabdeilmopstu nacdefgiklnopstuvy oabcdefgiklmnoprstuvw padehiloprstuy qu
  rabcdefgiklmnoprstuvwy sacdefghiklmnoprstuwy tacdefhilmnoprstuwy uabcdefgilmnoprst vaeio waehinors xaceipt yeimnpst ze
`;
const COMMON_PAIRS = new Set(
  (FOLLOWERS.match(/\w+/g) ?? []).flatMap((row) => [...row.slice(1)].map((next) => row.charAt(0) + next)),
);

export function formOf(value: string): Form {
  const rest = value.replace(TERM, 'z');
  if (looksRandom(rest) || isSalt(value)) return 'random';
  if (isGarbled(rest)) return 'garbled';
  if (rest.length >= 6 && /[A-Za-z]/.test(rest) && /\d|\w[!@#$%^&*+?~]+\w|\w[!@#$%^&]$/.test(rest))
    return 'mixed';
  if (/^(?:[A-Z]{1,4}[a-z]{1,2}(?![a-z])|[a-z]{1,4}(?=[A-Z])){4}/.test(value)) return 'mixed';
  const isOneWord =
    /^[A-Za-z][a-z]{9,}$|^[A-Z]{12,}$/.test(value) && !ENGLISH_ENDING.test(value.toLowerCase());
  return isOneWord || /^[a-z]+(?:-[a-z]+){2,}$/.test(value) ? 'coined' : 'plain';
}

/** Random, and with punctuation that code and commands seldom have, so the brackets in it mean nothing. */
export function isScrambled(value: string): boolean {
  return value.length <= 100 && /[@#^].*[!@#%^*]|[!%*].*[@#^]/.test(value) && looksRandom(value);
}

/** Too short to be sure of by its joints alone, but no word can be read in it. */
function isGarbled(value: string): boolean {
  return /^[\w!@#$%^&*+=-]{10,100}$/.test(value) && /[a-z]/.test(value) && isUnreadable(value, 5);
}

/** Drawn from the whole keyboard, as the salts of WordPress and Django are. Code and prose repeat themselves more. */
export function isSalt(value: string): boolean {
  return (
    /^[ -[\]-~]{32,100}$/.test(value) &&
    new Set(value).size >= 24 &&
    new Set(value.match(/[^\w ]/g)).size >= 3 &&
    value.split(' ').length <= value.length / 8 &&
    isUnreadable(value, value.length / 4)
  );
}

/** Whether half of its pairs of neighbouring letters and digits are seldom met inside a word. */
function isUnreadable(value: string, leastPairs: number): boolean {
  let [pairs, odd] = [0, 0];
  for (const [, pair = ''] of value.matchAll(/(?=([A-Za-z][A-Za-z\d]|\d[A-Za-z]))/g)) {
    pairs++;
    if (/[a-z][A-Z]/.test(pair) || !COMMON_PAIRS.has(pair.toLowerCase())) odd++;
  }
  return pairs >= leastPairs && odd >= pairs / 2;
}

/** Names change between letters and digits, or between cases, once in a word. Generated text does so all the time. */
function looksRandom(value: string): boolean {
  if (value.length < 16 || value.includes(' ')) return false;
  if (/[\da-f]{24}/i.test(value) && /\d/.test(value)) return true;
  const pieces = value.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g) ?? [];
  const joints = pieces.length - (value.match(/[A-Za-z\d]+/g)?.length ?? 0);
  return joints >= (/\d/.test(value) ? 4 : 8) && pieces.join('').length / pieces.length < 3.2;
}
