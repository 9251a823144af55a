/** Finds values after Chinese labels. These have no spaces around them, and full-width punctuation. */
import { ENDS, readValue, secretAt } from './read-value';
import { isSecret, type Place } from './secret-values';
import { isExpressionAt, isMemberAccess, isStockPassword, readsAsCode } from './source-code';
import { matchAt, spansAfter, type Finder } from './spans';

const LABELS = [
  '密码',
  '密碼',
  '密钥',
  '密鑰',
  '密匙',
  '秘钥',
  '私钥',
  '私鑰',
  '口令',
  '令牌',
  '凭证',
  '凭据',
  '授权码',
];
/** With a remark in brackets, the end of a string or of bold type, and the sign or the verb that gives the value. */
const LABELLED = new RegExp(
  `(?:${LABELS.join('|')})(?:[（(][^\\n（()）]{1,20}[)）])?(?:\\\\?["'”」]|\\*\\*)?[ \\u3000]{0,9}` +
    `((?:[就都也则已]?(?:是|[为為]|(?:默认|[修更]?改|设[置定]?|重置|更新|换)[是为成])[ ]?[:：]?|[:：=＝])(?:\\*\\*)?)?[ \\t\\u3000]{0,9}`,
  'g',
);
/** In `密码是 bcrypt 加密的` the word belongs to the sentence. */
const SENTENCE_GOES_ON = / ?\p{Script=Han}| [A-Za-z]/uy;
/** A password in Chinese is only told from a description by a number at its end, or by quotes with no word of a form in them. */
const CHINESE_PASSWORD =
  /\p{Script=Han}{2,8}\d{3,20}(?=[，。；\r\n]|$)|(?<=[码令][是为] ?)[“「](?:(?![请必错的空])\p{Script=Han}){2,20}[”」]/uy;
const METHOD =
  /^(?:[bs]crypt|argon|pbkdf|aes|rsa|sha|md|hmac|base|oauth|pem|ssh|redis|cookie|localstorage|session)(?:-?\d{1,4}|-[a-z\d]{2,6}){0,3}$/i;

export const chineseLabels: Finder = {
  cues: LABELS,
  find: (text) =>
    spansAfter(LABELLED, text, ({ 1: link }, start) => {
      const inChinese = link ? matchAt(CHINESE_PASSWORD, text, start) : null;
      if (inChinese) return secretAt(text, start, /[^\p{L}\d]/u);
      const { text: value, quote, end } = readValue(text, start, ENDS.word);
      if (METHOD.test(value) || isCode(text, start, value, quote)) return undefined;
      const bare: Place = matchAt(SENTENCE_GOES_ON, text, end) ? 'inline' : 'line';
      const place = link ? (quote ? 'string' : bare) : 'sentence';
      return isSecret(value, place, 'certain') ? secretAt(text, start) : undefined;
    }),
};

/** Backticks hold the names of things as often as their values. */
function isCode(text: string, start: number, value: string, quote?: string): boolean {
  if (quote && quote !== '`') return false;
  const isName =
    isMemberAccess(value) || (readsAsCode(value) && /_|[a-z][A-Z]/.test(value) && !isStockPassword(value));
  return isName || isExpressionAt(text, quote ? start + 1 : start, value);
}
