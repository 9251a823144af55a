/** Finds passwords that a tool, a statement or a function takes by position, or by a flag of one letter. */
import { anyOf } from '@/lib/patterns';
import { isKeyword, isPlaceholder } from './placeholders';
import { ENDS, readValue, secretAt } from './read-value';
import { matchAt, spansAfter, type Finder, type Span } from './spans';

/** Commands, and flags of commands, that read a secret from their input. */
const READ_SECRETS = ['password-stdin', 'with-token', 'gh secret set', 'sudo -S', 'passwd --stdin'];

/** How the names of some tools start, and what stands right before the password in the same command. */
const TOOLS: [names: string[], before: RegExp][] = [
  [['mysql', 'mariadb', '7z'], / -p(?! )/],
  [['sshpass'], /(?<=sshpass(?: -\w)?) -p ?/],
  [['docker login', 'podman login', 'registry login', 'az login', 'oc login', 'cf login', 'mongo'], / -p ?/],
  [['redis-cli'], / (?:-a|AUTH|auth) /],
  [['gh secret set'], / (?:-b|--body)[ =]/],
  [['curl'], / (?:-[A-Za-z]{0,4}[uU] ?|--(?:proxy-)?user[ =])["']?[^\s:]{1,200}:/],
  [['sqlcmd', 'zip', 'unzip', 'mosquitto_'], / -P ?/],
  [['ldap'], / -w /],
  [['ssh-keygen'], / -[NP] /],
  [['openssl'], / pass:| -k /],
  [['htpasswd'], / -(?=\w{0,4}b)(?:\w{0,4}n\w{0,4}|[^\Wn]{1,5} \S{1,200}) \S{1,80} /],
  [['rabbitmqctl'], / (?:add_user|change_password) \S{1,80} /],
  [['secretsmanager'], / --secret-string (?!["']?\{)/],
  [['ConvertTo-SecureString'], /(?<=String|-AsPlainText|-Force) (?=["']|[^\s-]\S{0,80} -AsPlain)/],
  [READ_SECRETS, /<<< ?/],
];

const TOOL_NAMES = TOOLS.flatMap(([names]) => names);
const TOOL = new RegExp(`\\b(?:${TOOL_NAMES.join('|')})\\w{0,9}(?= )`, 'g');
const SAME_COMMAND = /(?:\\\r?\n|[^\n|;&]){0,300}?/.source;
const UP_TO_PASSWORD = TOOLS.map(
  ([names, before]) => new RegExp(`(?:${names.join('|')})${SAME_COMMAND}(?:${before.source})`, 'y'),
);

const PIPED = anyOf(
  [
    new RegExp(
      `\\b(?:echo|printf)(?: -n| ["']?%s(?:\\\\n)?["']?)? (?=[^\\n|]{1,400}\\|[^\\n|;&]{0,200}?(?:${READ_SECRETS.join('|')}))`,
    ),
    /\becho ["']?[\w-]{1,40}:(?=[^\n|]{1,200}\| ?(?:sudo )?chpasswd)/,
    /[\s(=](?=["'][^\n"']{1,200}["'] ?\| ?ConvertTo-SecureString)/,
  ],
  'g',
);

const IN_SQL = anyOf(
  [
    /\b(?:USER|GRANT) [^;]{1,200}?\bIDENTIFIED (?:BY|WITH \S{1,40} (?:BY|AS)) (?:PASSWORD )?(?=\\?["'])/,
    /\bIDENTIFIED BY (?='[^\n']{1,200}'(?:[;"\r\n]|$))/,
    // Oracle needs no quotes.
    /\bUSER \S{1,80} IDENTIFIED BY (?!PASSWORD\b|RANDOM\b)/,
    /\b(?:(?:CREATE|ALTER) (?:USER|ROLE|LOGIN) [^;]{1,200}?\s|(?:WITH|ENCRYPTED|LOGIN) )PASSWORD (?=[NE]?\\?')/,
    /\bSET PASSWORD(?: FOR \S{1,80})? ?= ?(?:PASSWORD\()?(?=\\?')/,
  ],
  'gi',
);
/** Without the rest of the statement, only capitals tell it from prose. */
const IN_SQL_ALONE = /\b(?:PASSWORD[ (]|IDENTIFIED (?:WITH \S{1,40} )?BY )(?=[NE]?\\?["'][^\s,)])/g;

/** A user and a password, as the arguments of a call. */
const IN_CALL = anyOf(
  [
    /(?:\bauth ?= ?|(?:Basic|Digest)Auth|NetworkCredential|PasswordCredentials|\.login)\((?:["'][^\n"']{1,80}["']|\w{1,40}), ?(?=["'])/,
    /\bgetConnection\([^\n,]{1,300}, ?[^\n,]{1,80}, ?(?=")/,
  ],
  'g',
);

/** `curl -u "me:two words"`: the string began before the password did. */
const OPEN_STRING = /(?<= (["'])[^\s"':]{1,200}:)/y;

export const toolArguments: Finder = {
  cues: TOOL_NAMES,
  find: (text) =>
    spansAfter(TOOL, text, ({ index }) => {
      for (const pattern of UP_TO_PASSWORD) {
        const lead = matchAt(pattern, text, index)?.[0];
        if (lead) return passwordAt(text, index + lead.length);
      }
      return undefined;
    }),
};

export const pipedPasswords = after([...READ_SECRETS, 'chpasswd', 'securestring'], PIPED);
export const sqlPasswords = after(['identified ', 'password ', 'password('], IN_SQL, IN_SQL_ALONE);
export const callPasswords = after(
  ['auth(', 'auth=(', 'auth = (', 'credential(', 'credentials(', '.login(', 'getconnection('],
  IN_CALL,
);

function after(cues: string[], ...leads: RegExp[]): Finder {
  return {
    cues,
    find: (text) => leads.flatMap((lead) => spansAfter(lead, text, (_match, end) => passwordAt(text, end))),
  };
}

function passwordAt(text: string, start: number): Span | undefined {
  const quote = matchAt(OPEN_STRING, text, start)?.[1];
  const end = quote ? ENDS.string(quote) : ENDS.word;
  const { text: value, quote: own } = readValue(text, start, end);
  if (value === '' || own === '`' || isPlaceholder(value)) return undefined;
  // Another flag, a port, or a sentence about the flag.
  if (!own && (/^-|^\d+:\d+$|^(?:PASS(?:WORD)?)$/.test(value) || isKeyword(value))) return undefined;
  return secretAt(text, start, end);
}
