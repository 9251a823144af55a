/** Masks what looks like a secret. People paste keys into prompts, and agents repeat them. */
import { groupBy } from 'remeda';
import { MASK } from '@/lib/team/edits';

const WHOLE_SECRETS = new RegExp(
  [
    /-----BEGIN [A-Z ]{0,30}PRIVATE KEY-----[\s\S]*?(?:-----END [A-Z ]{0,30}PRIVATE KEY-----|$)/,
    /(?<![A-Za-z0-9])[sr]k[-_](?=[\w-]{0,200}\d)[\w-]{20,}/,
    /\b(?:gh[pousr]_|github_pat_|glpat-|npm_|hf_|xox[abeprs]-)(?=[\w-]{0,200}[A-Z0-9])[\w-]{20,}/,
    /\b(?:AKIA|ASIA)[A-Z0-9]{16}\b/,
    /\bAIza[\w-]{35}/,
    /(?<![\w-])eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]{8,}/,
  ]
    .map((pattern) => pattern.source)
    .join('|'),
  'g',
);

/** Each keeps its first group, which says what the secret is. A digit tells a value from a word of prose. */
const LABELLED_SECRETS = [
  /(\bBearer )(?=[\w.~+/-]{0,200}\d)[\w.~+/-]{16,}=*/g,
  /(:\/\/[^\s:/@]{0,200}:)[^\s/@]{1,200}(?=@)/g,
  /(:\/\/)[\w-]{16,200}(?=@)/g,
  /(hooks\.slack\.com\/services\/|discord(?:app)?\.com\/api\/webhooks\/)[\w/-]{10,200}/g,
  /((?:api[_-]?key|access[_-]?key|secret(?:[_-]?key)?|token|passw(?:or)?d)["']? ?[=:] ?["']?)(?=[^\s"'`]{0,200}\d)[\w.~+/=!@#$%^&*-]{8,}/gi,
  // Where the form is that of a setting or a flag, and not of prose, the value needs no digit.
  /((?:PASSWORD|PASSWD|_PASS|_PWD|SECRET|TOKEN|_KEY)=["'])(?![$[])[^\n"']{4,200}(?=["'])/g,
  /((?:PASSWORD|PASSWD|_PASS|_PWD|SECRET|TOKEN|_KEY)=)(?![$[/])[^\s"'`]{6,200}/g,
  /((?:(?:api|secret|access|private)[_-]?key|secret|passw(?:or)?d|auth[_-]?token)["']?\]?(?:: ?\w{1,10})? {0,20}(?:[=:]|\|\||\?\?) {0,20}["'])(?![$[{<])[^\s"']{6,200}(?=["'])/gi,
  /((?:PASSWORD|SECRET|TOKEN|API_KEY)["'], ?["']|<(?:password|secret|token|apiKey)>)(?![$[{])(?![A-Z_]+["'])[^\s"'<]{6,200}/g,
  /(\bsshpass -p ?["']?|\b(?:mysql\w*|docker login)\b[^\n|;]{0,200}? -p ?["']?|(?:secret_access_key|_authToken) ["']?)(?![$[-])[^\s"']{4,200}/g,
  /(\bCookie: [\w-]{1,80}=)(?![$[])[^\n"']{6,2000}/g,
  /( --(?:password|token|secret|api-key)[ =]["']?)(?![$[<-])(?=[^\s"']{0,200}[\dA-Z])[^\s"'`]{6,200}/g,
  /(\bAuthorization: Basic |\bcurl [^\n|;]{0,300}?(?:-u|--user) ["']?[^\s:]{1,200}:)(?![$[])[^\s"']{4,400}/g,
  /(\bredis-cli\b[^\n|;&]{0,200}? (?:-a|--pass) ["']?|\bgh secret set\b[^\n|;&]{0,200}? (?:-b|--body)[ =]["']?)(?![$[<`-])[^\s"']{4,400}/g,
  // Piped into a command that reads a secret.
  /(\b(?:echo|printf)(?: -n| ["']?%s["']?)? ["']?)(?![$[<`-])[^\s"'|]{4,400}(?=["']? ?\|[^\n|;&]{0,200}?(?:--password-stdin|--with-token|gh secret set|sudo -S))/g,
  // The fallback for a variable. `PWD` alone is a folder, and most `_KEY`s are no secret.
  /(\benv\.(?:\w{1,60}_)?(?:PW|PASS|TOKEN|(?<=_)PWD) {0,20}(?:\|\||\?\?) {0,20}["'])(?![$[{<])[^\s"']{4,200}(?=["'])/g,
];

/** A diff can start inside a private key, whose lines are then known by their width. */
const KEY_LINE = /^([ \t+-]{0,40}["']?)([A-Za-z\d+/]{64}(?:[A-Za-z\d+/]{6})?)(?=$|["'\\])/gm;
/** The last one is shorter. */
const LAST_KEY_LINE =
  /^([ \t+-]{0,40}["']?)[A-Za-z\d+/=]{4,70}(?=(?:\\n)?["' +,]{0,4}\r?\n[ \t"'+-]{0,40}-----END [A-Z ]{0,30}PRIVATE KEY)/gm;

/** The lines under `password: |`, as far as they keep the first one's indent. A patch has a mark in the first column. */
const YAML_BLOCK =
  /: [|>](?<=(?:passw(?:or)?d|secret|token|(?:api|access|secret|private)[_-]?key): .)[+-]?\r?\n[ +-]( {0,80})\S.*(?:[\r\n]+[ +-]\1.*){0,2000}/gi;
/** A template's placeholder is no secret. */
const BLOCK_LINE = /^([ +-] *)[^\s${].*/gm;

/** Nearly all text holds no secret, and asking that of all the patterns at once is several times faster. */
const ANY_LABELLED = Object.entries(groupBy(LABELLED_SECRETS, ({ flags }) => flags.replace('g', ''))).map(
  ([flags, patterns]) => new RegExp(patterns.map(({ source }) => source).join('|'), flags),
);

export function maskSecrets(text: string): string {
  let masked = text.replace(WHOLE_SECRETS, MASK);
  if (ANY_LABELLED.some((pattern) => pattern.test(masked)))
    for (const pattern of LABELLED_SECRETS) masked = masked.replace(pattern, `$1${MASK}`);
  return masked.includes('\n') ? maskLines(masked) : masked;
}

/** Line by line, so that a diff keeps its shape. */
function maskLines(text: string): string {
  const masked = text
    .replace(YAML_BLOCK, (block) => block.replace(BLOCK_LINE, `$1${MASK}`))
    .replace(KEY_LINE, (line, start: string, value: string) => (looksRandom(value) ? start + MASK : line));
  return masked.includes('PRIVATE KEY') ? masked.replace(LAST_KEY_LINE, `$1${MASK}`) : masked;
}

/** A hash in hex has one case, and a long name seldom has a digit. */
function looksRandom(value: string): boolean {
  return /\d/.test(value) && /[a-z]/.test(value) && /[A-Z]/.test(value);
}
