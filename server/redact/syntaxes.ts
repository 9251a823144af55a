/** The ways in which a language, a file format or a sentence gives a value to a name. */
import { anyOf } from '@/lib/patterns';
import { inSubstitution, readAssignment, type Name, type Reading } from './assignments';
import { ENDS, isQuoteAt, readValue } from './read-value';
import { isExpressionAt, readsAsCode } from './source-code';
import { matchAt } from './spans';

export interface Syntax {
  /** What has to stand before the name. */
  lead?: RegExp;
  /** From the end of the name to the start of the value. */
  joiner: RegExp;
  read: (text: string, start: number, name: Name, joiner: string) => Reading | undefined;
}

const ENTRY_NAME = /(?<=(?:name|key)\\{0,7}["']? {0,20}[:=]? {0,9}\\{0,7}["']?[\w:/]{0,60})/iy;
const VALUE_BEFORE_NAME =
  /(?<=(?:- | )value(?:: {1,9}|=)([^\n]{1,200}?)(?:\r?\n[+ -]? {1,40}name: | (?:key|name)=)["']?)/y;

export const SYNTAXES: Syntax[] = [
  {
    joiner:
      /(?:\\{0,7}["'`]\]?|\*\*|\](?!:))?[ \t]{0,40}(?:=>|[:?]=|=(?![=~])|:(?!:)|[：＝])(?:\*\*(?= ))?[ \t]{0,40}/y,
    read: assigned,
  },
  // With a type in between, as TypeScript, Go, C and C# have it.
  {
    joiner:
      /(?:\??: ?[\w&'.<>[\]| ]{1,40}?| string|\[\d{0,4}\]| \{ get;[a-z; ]{0,20}\}) ?= ?(?:Field\((?:default=)?)?(?=[bru]?["'`])/y,
    read: quoted,
  },
  // `name: DB_PASSWORD` and then `value: …`, in YAML, JSON, HCL or the attributes of XML.
  {
    lead: ENTRY_NAME,
    joiner:
      /\\{0,7}["']?,?[ \t]{0,9}(?:#.{0,80})?(?:\r?\n[+-]?[ \t]{0,80})?(?:--|\\{0,7}["'])?(?:parameter)?value\\{0,7}["']?(?: {0,20}[:=] {0,9}| )/iy,
    read: (text, start, _name, joiner) => inEntry(text, start, joiner.includes('\n')),
  },
  // The same in a diff that replaces the value.
  {
    lead: ENTRY_NAME,
    joiner: /["']?\r?\n- {1,80}value: .{0,2000}\r?\n\+ {1,80}value: /y,
    read: (text, start) => inEntry(text, start, true),
  },
  // The same with the value first.
  { lead: ENTRY_NAME, joiner: /(?=["'\r\n]|$)/y, read: beforeName },
  // `<password>…</password>`, `<entry key="password">…</entry>` and a property list's `<key>`.
  {
    lead: /(?<=<(?:\w{1,20}:)?|\b(?:name|key)=["']|<(?:key|name)>)/y,
    joiner:
      /(?:["']?(?: [\w:]{1,20}="[^"\n]{0,200}"){0,3}>|<\/(?:key|name)>)(?:[\s+-]{0,80}<(?:value|string)>)?(?:<!\[CDATA\[)?(?=[^<\n]{1,4000}<\/)/y,
    read: (_text, start) => ({ start, place: 'string', end: ENDS.element }),
  },
  // `define('DB_PASSWORD', '…')` and `os.getenv('API_KEY', '…')`, but no list of names.
  {
    lead: /(?<=(?:define|env(?:\.str)?|get|set|put|fetch|add|append|header|config|default|property|variable|value|item|setting)\(\s{0,40}["':][\w:]{0,60})/iy,
    joiner: /["']?(?:,\s{0,40}(?:default(?:_?[Vv]alue)? ?[=:] ?)?|\) ?\{ ?)/y,
    read: quoted,
  },
  // A fallback, or a comparison with the real thing.
  {
    joiner:
      /(?:["'][\])])?(?:\s{0,20}(?:\|\|=?|\?\?=?|\?:|or\b|[=!]==?)\s{0,20}|\.(?:unwrap_or(?:_else)?|orElse|equals)\((?:\|_?\| )?| ?\| ?default[ (])/y,
    read: quoted,
  },
  // `setPassword("…")`, and a builder's `.password("…")`.
  {
    lead: /(?=(?:\w{1,40}\.){0,3}(?:[Ss]et|[Ww]ith)[A-Z_])|(?<=\.)(?=(?:password|apiKey|clientSecret)\()/y,
    joiner: /\((?=["'][^\n"']{1,400}["']\))/y,
    read: quoted,
  },
  // Terraform.
  {
    lead: /(?<=\b(?:variable|output) ")/y,
    joiner: /" ?\{[^{}]{0,400}?\b(?:default|value) {0,20}= {0,9}/y,
    read: quoted,
  },
  { lead: /(?<=#define )/y, joiner: /[ \t]{1,40}/y, read: quoted },
  // A Dockerfile's `ENV NAME value` takes the rest of the line.
  {
    lead: /(?<=\bENV {1,9})/y,
    joiner: /[ \t]{1,40}/y,
    read: (_text, start) => ({ start, place: 'setting', end: ENDS.line }),
  },
  // A flag, a command that sets a variable, and `.netrc`.
  {
    lead: anyOf(
      [
        /(?<=(?:^|[\s"'`])--?)/,
        /(?<=\b(?:setx|[Ss]et[Ee]nv|set -[gxU]{1,3}|(?:config(?:ure)?|secrets) set) ["']?[\w/:@.-]{0,80})/,
        /(?<=\bmachine \S{1,80}\s{1,9}login \S{1,80}\s{1,9})/,
      ],
      'y',
    ),
    joiner: /["']? (?!-)/y,
    read: setting,
  },
  // A flag in a list of arguments.
  { lead: /(?<=["']--)/y, joiner: /["'], ?(?=["'][^\s"'-][^\s"']{0,400}["'])/y, read: quoted },
  // Directives of Redis, LDAP and the like.
  {
    lead: /(?<=(?:^|\n)[+ -]?)(?=(?:requirepass|masterauth|rootpw|bindpw|\w{1,30}_(?:password|secret)) )/y,
    joiner: / {1,40}(?=\S{1,200}(?:\r?\n|$))/y,
    read: setting,
  },
  // "The password is hunter2", and "set the password to hunter2".
  { joiner: / (?:is|was)(?: now| set to)?:? | ?(?:是|为|[改设]置?[为成])[:：]? ?/y, read: inSentence },
  { lead: /(?<=\b(?:(?:re)?set|changed?|updated?) (?:\w{1,20} ){0,3})/iy, joiner: / to /y, read: inSentence },
];

const IN_TERNARY = /(?<=\? {0,9}["'`]?|\bcase ["']?)/y;
/** `secret:name` in `arn:aws:…:secret:name`, and `pass:` in a test report. */
const NO_ASSIGNMENT = /(?<=:)\w{1,40}:\S|PASS: /y;
const BEFORE_STRING = anyOf(
  [
    // What makes bytes, or a type for secrets, of a string.
    /(?:\[\]byte|Buffer\.from|String::from|Some|Secret(?:Str)?|sensitive|new String|new TextEncoder\(\)\.encode|Encoding\.\w{1,9}\.GetBytes)\((?=["'`])/,
    // The first of two that are assigned at once.
    /(?<=(?:^|[\n\t +-])\w{1,30}, \w{1,30} :?= )["'][^\n"']{0,80}["'], (?=["'])/,
    // A formatter's line break.
    /\(?\r?\n[+-]?[ \t]{1,40}(?=["'][^\n"']{1,2000}["'][,;]?(?:\r?\n|$))/,
    // A read of the environment, up to its fallback. Its variable need not have a telling name.
    /[\w.]{0,20}(?:env|ENV|Env)[\w.]{0,60}(?:[[(]["']\w{1,60}["'][\])])? {0,9}(?:\|\||\?\?|\?:|or) {0,9}(?=["'])/,
    /[\w.]{0,20}(?:env|ENV|Env)[\w.]{0,20}\(["']\w{1,60}["'], ?(?:default ?= ?)?(?=["'])/,
  ],
  'y',
);
const SUBSTITUTION = /["']?\$\{[\w.]{1,60}:/y;
const YAML_ANCHOR = /(?<=: )&[\w-]{1,60} (?=[\w"'])/y;

function assigned(text: string, start: number, name: Name, joiner: string): Reading | undefined {
  if (joiner.includes(':') && matchAt(IN_TERNARY, text, name.start)) return undefined;
  if (matchAt(NO_ASSIGNMENT, text, name.start)) return undefined;
  const skip = (pattern: RegExp): number => start + (matchAt(pattern, text, start)?.[0].length ?? 0);
  if (skip(BEFORE_STRING) > start) return { start: skip(BEFORE_STRING), place: 'string' };
  if (skip(SUBSTITUTION) > start) return inSubstitution(text, skip(SUBSTITUTION));
  return readAssignment(text, name, joiner, skip(YAML_ANCHOR));
}

function quoted(text: string, start: number): Reading | undefined {
  return isQuoteAt(text, start) ? { start, place: 'string' } : undefined;
}

function setting(text: string, start: number): Reading | undefined {
  const { text: value, quote } = readValue(text, start);
  const isCode = quote ? quote === '`' : isExpressionAt(text, start, value);
  return isCode ? undefined : { start, place: 'setting' };
}

/** An entry of YAML takes the rest of its line. In other languages a bare value is mostly a variable. */
function inEntry(text: string, start: number, hasOwnLine: boolean): Reading | undefined {
  if (!setting(text, start)) return undefined;
  const line = readValue(text, start, ENDS.line);
  if (line.quote || (hasOwnLine && text[start - 2] === ':' && !line.text.endsWith(',')))
    return { start, place: 'setting', end: ENDS.line };
  return readsAsCode(readValue(text, start).text) ? undefined : { start, place: 'setting' };
}

function beforeName(text: string, _start: number, name: Name): Reading | undefined {
  const value = matchAt(VALUE_BEFORE_NAME, text, name.start)?.[1];
  if (!value) return undefined;
  const from = Math.max(0, name.start - 300);
  const lead = text.slice(from, name.start);
  return inEntry(text, from + lead.lastIndexOf(value, lead.search(/\w+[:=] ?["']?$/) - value.length), true);
}

const LAST_WORD = /[!-~]{1,200}(?:(?<=[.,;])\s|[\r\n。，；]|$)/y;

function inSentence(text: string, start: number): Reading | undefined {
  const { text: value, quote } = readValue(text, start);
  if (quote && quote !== '`') return { start, place: 'string' };
  if (readsAsCode(value) || isExpressionAt(text, quote ? start + 1 : start, value)) return undefined;
  return { start, place: matchAt(LAST_WORD, text, start) ? 'inline' : 'sentence' };
}
