/** Finds credentials in addresses and in the headers that have a syntax of their own. */
import { isPlaceholder } from './placeholders';
import { readValue, secretAt } from './read-value';
import { isSecret } from './secret-values';
import { spansAfter, type Finder, type Span } from './spans';
import { formOf } from './value-forms';

/** Each pattern ends where its first group, the secret, ends. */
const IN_ADDRESSES: [cues: string[], pattern: RegExp][] = [
  // People do not escape an `@` in a password, so the host is what follows the last one.
  [
    ['://'],
    /:\/\/[^\s:/"'`]{0,200}:(?!\d{1,5}(?:[/?#,]|\\n))([^\s"`<>]{1,200}?)(?=@(?![^\s/@"',;]{0,100}@)(?!\w{1,20}[/#?][^\s@=]{0,40}[^\s@/=]@)[\w.[\]:${}%-]{0,200}(?![\w.[\]:${}%@!*^-]))/g,
  ],
  [['://'], /:\/\/([\w-]{16,200})(?=@)/g],
  // The MySQL driver of Go.
  [['@tcp', '@unix'], /(?<=\w):(?!\/\/)([^\s"'`:]{1,200})(?=@(?:tcp6?|unix)\()/g],
  [['jdbc:oracle'], /jdbc:oracle:\w{1,9}:\w{1,60}\/([^\s"'@]{1,200})(?=@)/g],
  [
    ['/services/', '/webhooks/', 'api.telegram'],
    /(?:hooks\.slack\.com\/services\/|discord(?:app)?\.com\/api\/webhooks\/|api\.telegram\.org\/bot)([\w/:-]{10,200})/g,
  ],
  [['sig=', 'signature='], /[?&](?:sig|(?:X-(?:Amz|Goog)-)?Signature)=([\w%+/=-]{16,400})/g],
];

/** What documentation writes in an address, to show where the password goes. */
const SAMPLE_ADDRESS = /\/\/\[?user(?:name)?\[?:pass(?:word|wd)?\]*$/i;

const SCHEME =
  /\b(?:(authorization\\{0,7}["']?\]? ?[:=,] ?\\{0,7}["'`]?)(?:bearer|basic|token|bot|api-?key|ssws) |bearer )/gi;
const COOKIE = /\bCookie: ?[\w.-]{1,80}=([^\r\n"'`\\]{6,4000})/gi;
const COOKIE_ATTRIBUTES = /; ?(?:path|domain|expires|max-age|secure|httponly|samesite)\b/i;

export const addressCredentials = IN_ADDRESSES.map(([cues, pattern]): Finder => ({
  cues,
  find: (text) =>
    spansAfter(pattern, text, ({ 0: whole, 1: secret = '' }, end) =>
      isPlaceholder(secret) || SAMPLE_ADDRESS.test(whole) ? undefined : { start: end - secret.length, end },
    ),
}));

export const headerCredentials: Finder = {
  cues: ['bearer ', 'authorization', 'cookie:'],
  find: (text) => [
    ...spansAfter(SCHEME, text, ({ 1: header }, end) => afterScheme(text, end, header !== undefined)),
    ...spansAfter(COOKIE, text, ({ 1: rest = '' }, end) => {
      const cookies = rest.split(COOKIE_ATTRIBUTES, 1)[0] ?? '';
      const start = end - rest.length;
      const isShown = isPlaceholder(cookies) || formOf(cookies) === 'plain';
      return isShown ? undefined : { start, end: start + cookies.length };
    }),
  ],
};

/** Outside a header, `Bearer` is also a word of prose. */
function afterScheme(text: string, start: number, inHeader: boolean): Span | undefined {
  const { text: value, quote } = readValue(text, start);
  if (quote || /^(?:token|credentials?|auth\w*|scheme)$/i.test(value) || /^[A-Z]+(?:_[A-Z]+)*$/.test(value))
    return undefined;
  const isCredential = inHeader
    ? isSecret(value, 'line', 'certain')
    : value.length >= 12 && isSecret(value, 'sentence', 'likely');
  return isCredential ? secretAt(text, start) : undefined;
}
