/** The one tree that bash and PowerShell are both read into. */

export type Shell = 'bash' | 'pwsh';

export interface Span {
  pos: number;
  end: number;
}

export type Part =
  | { type: 'text'; text: string }
  | { type: 'variable'; name: string }
  /** `{a,b}` in bash, and `a,b` in PowerShell. */
  | { type: 'choice'; texts: string[] }
  /** Only the running shell knows its value. A `glob` stays below the folder that it starts in. */
  | { type: 'glob' | 'computed'; text: string };

export interface Word extends Span {
  parts: Part[];
  /** A here-document or a here-string, which is a file's content as much as a diff is. */
  isDocument?: true;
  /** A variable that is all of it and has no quotes, so that bash splits its value into words. */
  splits?: boolean;
}

export interface Redirects {
  /** The files that output goes to. */
  outputs: Word[];
  /** The one of them that takes standard output. */
  stdout?: Word;
  input?: Word;
  /** The file that input comes from. */
  inputFile?: Word;
}

export interface SimpleCommand extends Span, Redirects {
  type: 'command';
  words: Word[];
  assignments: { name: string; value: Word }[];
  /** What runs inside its words, before it does. */
  substitutions: Syntax[];
}

export type Syntax =
  | SimpleCommand
  | { type: 'list'; items: Syntax[] }
  | { type: 'pipeline'; stages: Syntax[] }
  | { type: 'and' | 'or'; left: Syntax; right: Syntax }
  /** The body of a `maybe` can be skipped, like that of a loop or a `case`. */
  | { type: 'not' | 'background' | 'subshell' | 'maybe'; body: Syntax }
  /** PowerShell's `& { … }`, and a `try` that has a `catch`. */
  | { type: 'call' | 'try'; body: Syntax }
  | ({ type: 'redirected'; body: Syntax } & Redirects)
  | { type: 'if'; condition: Syntax; then: Syntax; otherwise?: Syntax }
  | { type: 'each'; name: string; values: Word[]; body: Syntax }
  | { type: 'function'; name: string; body: Syntax };

export interface Parsed {
  syntax: Syntax;
  /** Some of the text could not be read, so steps may be missing. */
  broken: boolean;
}

export function textWord(text: string, { pos, end }: Span): Word {
  return { pos, end, parts: [{ type: 'text', text }] };
}

export function commandOf(words: Word[], { pos, end }: Span): SimpleCommand {
  return { type: 'command', pos, end, words, assignments: [], substitutions: [], outputs: [] };
}
