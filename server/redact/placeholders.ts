/** Knows the values that stand for a secret, or speak of one, without being it. */
import { anyOf } from '@/lib/patterns';
import { MASK } from '@/lib/team/edits';
import { JUDGED_LENGTH } from './read-value';
import { formOf } from './value-forms';
import { FORM_WORDS, KEYWORDS, PROSE_WORDS, wordsOf } from './vocabulary';

/** References that may have plain text around them, as in `${PREFIX}-prod`. */
const REFERENCE = anyOf(
  [
    /[$#]?\{\{.*?\}\}|\{%.*?%\}|<%.*?%>|<\?.*?\?>/,
    /[$#%]\{[\w!#@.][^{}]*\}|\{(?:[\w.$[\]'"()]+(?:[!:]\w+)?)?\}/,
    /\$\((?:[\w.]+|[\w./-]+ [^()]*)\)|\$\{?env:\w+|^\$[A-Za-z_]\w*|(?<![A-Za-z\d$])\$[A-Z_][A-Z\d_]+\b|^\$\d$/,
    /(?<![A-Za-z\d])%[A-Za-z_][\w.():]*%(?![A-Za-z\d])|%\(\w+\)s|(?<![A-Za-z\d])%[svq]\b|<[\p{L}_][\p{L}\d .:/|_-]*>/u,
  ],
  'gu',
);

const STAND_IN = anyOf([
  // A reference that holds others, or whose end was not read.
  /^\\?(?:\$\{[{\w!#]|\$\([\w./-]+(?: |$)|\{\{|<%|<\?|#\{\w)|^\\\$\w+$|^<[A-Za-z_-]+$/,
  /^\[[\w .-]*\]$|^\(+[A-Za-z .-]*\)+$|^@[\w.]+@$|^__\w+__$|^![A-Z_]+!$|^[:@]\w*(?:[Pp]ass|[Pp]w|[Ss]ecret|[Tt]oken|[Kk]ey)[A-Za-z_]*$/,
  // Blanked out, or cut short.
  /^[\w-]{0,12}?(?:[*•●]{3,}\w{0,4}|[xX]{3}[xX-]*)$|\.\.\.|…|^\W+$/,
  /^(?:process\.env|import\.meta\.env|os\.environ|env)[.:/[(]\W?\w+\W{0,2}$/,
  /^(?:ENC[[(]|vault:|op:\/\/|arn:|urn:|file:|classpath:|projects\/|(?:id|type|src)=)/,
  // An address, whose own password is looked for separately, or a file.
  /^[a-z][a-z\d+]*:\/\/|^[\w./\\-]+\.(?:pem|key|crt|p8|p12|pfx|jks|pub|json|ya?ml|txt|env|[cm]?[jt]sx?|py|html|md|png|jpg|csv|pdf|zip|gz|tfstate)$/,
  // A version, a number in hex, or white space.
  /^[~^<>=]*v?\d+\.[\dx]+\.[\dx]+|^-?0x[\da-fA-F]{1,8}$|^(?:\\+(?:[nrt0]|x\w\w|u\w{4})){1,4}$/,
  // A rule of validation, a selector, a regular expression or a grammar.
  /^(?:required|nullable|sometimes)\||^\[\w+=\w+\]$|^\^[([\\].*\$$|^\^?\[.*\](?:[*+]|\{\d.*\})$|^\d\*[a-z]+$|^AWS4-/,
]);

const INSTRUCTION = /^(?:your|insert|enter|put|paste|replace)\b|\b(?:here|placeholder|redacted)$/;
const PATH = /^(?:~|\.{1,2}|[A-Za-z]:)?[\\/][\w.@ \\/-]*$/;
const SECRET_NOUN = /^(?:pass(?:word|wd|phrase|code)?|pwd|secret|token|key|credential|salt)s?$/;
/** What a translated form calls the field. Most scripts but the Latin one need no list. */
const TRANSLATED =
  /passwor[td]|kennwort|mot de passe|contrase[ñn]a|senha|wachtwoord|has[łl]o|l[öo]senord|parola|salasana|adgangskode|heslo|şifre/i;

export function isPlaceholder(whole: string): boolean {
  const value = whole.slice(0, JUDGED_LENGTH);
  if (value.includes(MASK) || STAND_IN.test(value)) return true;
  const literal = value.replace(REFERENCE, '');
  if (literal !== value) return /^[\w\s$.,/\\:=@[\]'"-]*$/.test(literal) && formOf(literal) !== 'random';
  if (formOf(value) === 'random') return false;
  return PATH.test(value) || (/^[A-Za-z_ -]+$/.test(value) && INSTRUCTION.test(wordsOf(value).join(' ')));
}

/** Such as `required`, `null` or `the`. */
export function isKeyword(value: string): boolean {
  return KEYWORDS.has(value.toLowerCase()) || PROSE_WORDS.has(value.toLowerCase());
}

/** A constant's own name, the name of another, or a key of a table of texts. */
export function isNameOfSecret(value: string, name: string): boolean {
  if (!/^[A-Za-z][\w.: -]*$/.test(value)) return false;
  const words = wordsOf(value);
  const own = wordsOf(name);
  if (words.join('') === own.join('')) return true;
  // `EMAIL_KEY = 'email'` and `PREVIEW_SIGNING_KEY = 'previewModeSigningKey'` name a field.
  if (own.at(-1) === 'key' && own.join('').startsWith(words.join('')) && own[0] !== 'secret') return true;
  if (own.length > 1 && /^[a-z]+[A-Z]/.test(value) && words[0] === own[0] && words.at(-1) === own.at(-1))
    return true;
  const isName = /^[A-Z][A-Z\d]*(?:_[A-Z]+)+$|^[A-Za-z_]+(?:[.:][A-Za-z_]+)+$|^[Xx](?:-[A-Za-z]+)+$/.test(
    value,
  );
  return isName && words.some((word) => SECRET_NOUN.test(word));
}

/** Text for people: a field's label, a hint or an error message. */
export function isLabel(value: string): boolean {
  if (/[^\0-\u024f]/.test(value)) return !/[A-Za-z]\d|\d{4}/.test(value) || /[，。 ]/.test(value);
  const words = value.trim().split(/[ ,]+/);
  if (
    words.filter((word) => /^[("'`]?(?:[\p{L}'’/-]+|\d{1,3})[)"'`.:!?*]*$/u.test(word)).length <
    words.length * 0.7
  )
    return false;
  const plain = words.map((word) => word.toLowerCase().replace(/\W+$/, ''));
  const namesIt = plain.some((word) => SECRET_NOUN.test(word)) || TRANSLATED.test(value);
  if (words.length === 1)
    return namesIt && /^\p{Lu}\p{Ll}+ ?[:*]?$/u.test(value.trim()) && !/.password/i.test(value);
  // A passphrase may be a sentence too, but is seldom written as one.
  if (!/^\p{Lu}/u.test(value))
    return plain.some((word) => FORM_WORDS.has(word)) || (plain[0] === 'the' && namesIt);
  return namesIt || value.endsWith('.') || plain.some((word) => PROSE_WORDS.has(word));
}
