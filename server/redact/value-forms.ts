/** How far a value is from being an ordinary word. */

/** From `orders` or `created_at`, by `correcthorse` and `hunter2`, to what only a generator writes. */
export const FORMS = ['plain', 'coined', 'mixed', 'random'] as const;
export type Form = (typeof FORMS)[number];

/** Terms whose digits are part of a name. */
const TERM =
  /(?:base|sha|md|utf|u?int|float|aes|rsa|[hre]s|ed|pkcs|x|oauth|argon|pbkdf|http|ipv|iso|rfc|win|ec|sm)[-_]?(?:25519|8601|[1-4]0\d\d|128|192|256|384|509|512|12|16|32|64|[1-8])(?!\d)|(?<![a-z\d])(?:v\d|s3|i18n|k8s|2fa)(?!\d)/gi;
const ENGLISH_ENDING =
  /(?:[ts]ions?|ments?|ed|ing|ly|[ai]ble|ers?|ors?|ive|ous|[ae]n(?:ces?|t)|ity|ies|al|ic|ure|ace|ary|ate|ize)$/;

export function formOf(value: string): Form {
  const rest = value.replace(TERM, 'z');
  if (looksRandom(rest)) return 'random';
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

/** Names change between letters and digits, or between cases, once in a word. Generated text does so all the time. */
function looksRandom(value: string): boolean {
  if (value.length < 16 || value.includes(' ')) return false;
  if (/[\da-f]{24}/i.test(value) && /\d/.test(value)) return true;
  const pieces = value.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g) ?? [];
  const joints = pieces.length - (value.match(/[A-Za-z\d]+/g)?.length ?? 0);
  return joints >= (/\d/.test(value) ? 4 : 8) && pieces.join('').length / pieces.length < 3.2;
}
