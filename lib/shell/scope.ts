/** What a shell remembers from one command to the next: its folder, its variables and its options. */
import type { Flow, Status } from './flow';
import type { Shell, Span, Syntax, Word } from './syntax';
import { anyOf, isKnown, pathIn, splitOptions, START, LIST_SEPARATOR, UNKNOWN, valuesOf } from './words';

export interface Scope {
  folder: string;
  /** The folders that `cd -` and `popd` go back to. */
  previousFolder: string;
  pushedFolders: readonly string[];
  variables: Map<string, { text: string; span?: Span }>;
  functions: Map<string, Syntax>;
  /** The variable that holds an exit code. */
  savedStatus?: string;
  /** It was given `$?`. */
  savesLast?: boolean;
  errexit: boolean;
  pipefail: boolean;
}

export function newScope(folder: string): Scope {
  const temporary = ['TMPDIR', 'TMP', 'TEMP', 'ENV:TEMP', 'ENV:TMP'].map(
    (name) => [name, { text: '/tmp' }] as const,
  );
  const memory = { variables: new Map(temporary), functions: new Map() };
  return { folder, previousFolder: UNKNOWN, pushedFolders: [], ...memory, errexit: false, pipefail: false };
}

export function copyOf(scope: Scope): Scope {
  return { ...scope, variables: new Map(scope.variables) };
}

export function valuesIn(word: Word, { variables, folder }: Scope): string[] {
  const values = valuesOf(word, (name) =>
    name === 'PWD' ? pathIn(START, folder) : variables.get(name)?.text,
  );
  return word.splits && values.length === 1 && isKnown(values[0] ?? '')
    ? (values[0] ?? '').split(/\s+/)
    : values;
}

/** A value can double with each assignment. */
const MAX_VALUE_LENGTH = 100_000;

/** Returns the exit code that the variable now holds, if it holds one. */
export function assign(scope: Scope, name: string, value: Word, span: Span): Status | undefined {
  const status = statusIn(value, scope);
  const text = valuesIn(value, scope).join(LIST_SEPARATOR);
  scope.variables.set(name, { text: text.length <= MAX_VALUE_LENGTH ? text : UNKNOWN, span });
  if (status || scope.savedStatus === name) scope.savedStatus = status && name;
  if (status && status !== 'saved') scope.savesLast = status === 'last';
  return status;
}

/** After a branch that may not have run, whatever it changed is no longer known. */
export function forgetChanges(scope: Scope, branch: Scope): void {
  if (branch.folder !== scope.folder) scope.folder = `${UNKNOWN}${branch.folder}`;
  for (const [name, value] of branch.variables)
    if (scope.variables.get(name) !== value) scope.variables.delete(name);
  scope.savedStatus = branch.savedStatus ?? scope.savedStatus;
  scope.savesLast = branch.savesLast;
}

/** Follows a command that only changes the shell itself. Returns whether it was one. */
export function applyBuiltin(scope: Scope, program: string, args: string[]): boolean {
  if (program === 'set') {
    setOptions(scope, args);
    return true;
  }
  const pushes = /^push(?:d|-location)$/.test(program);
  const pops = /^pop(?:d|-location)$/.test(program);
  if (!pushes && !pops && !/^(?:cd|chdir|sl|set-location)$/.test(program)) return false;
  const { operands } = splitOptions(args, anyOf('-ErrorAction -ea', 'i'));
  const target = operands.find((operand) => !/^\/d$/i.test(operand)) ?? `${UNKNOWN}~`;
  const { folder, previousFolder, pushedFolders } = scope;
  scope.folder = pops
    ? (pushedFolders.at(-1) ?? UNKNOWN)
    : target === '-'
      ? previousFolder
      : pathIn(folder, target);
  scope.pushedFolders = pushes
    ? [...pushedFolders, folder]
    : pops
      ? pushedFolders.slice(0, -1)
      : pushedFolders;
  scope.previousFolder = folder;
  return true;
}

export function setOptions(scope: Scope, args: readonly string[]): void {
  args.forEach((arg, at) => {
    if (!/^[-+][a-z]+$/.test(arg)) return;
    const named = arg.endsWith('o') ? args[at + 1] : undefined;
    if (arg.includes('e') || named === 'errexit') scope.errexit = arg.startsWith('-');
    if (named === 'pipefail') scope.pipefail = arg.startsWith('-');
  });
}

/** The exit code that a word holds, if it holds one. */
export function statusIn({ parts }: Word, { savedStatus }: Scope): Status | undefined {
  for (const part of parts) {
    if (part.type !== 'variable') continue;
    if (part.name === '?') return 'last';
    if (part.name === 'PIPESTATUS' || part.name === 'LASTEXITCODE') return 'program';
    if (part.name === savedStatus) return 'saved';
  }
  return undefined;
}

/** Succeeds if a status is 0 as a number. PowerShell's `$?` is true for a success, and so 1. */
export function isZero(of: Status, { savesLast }: Scope, shell: Shell): Flow {
  const body: Flow = { op: 'status', of };
  return shell === 'pwsh' && (of === 'last' || (of === 'saved' && savesLast)) ? { op: 'not', body } : body;
}

/** A comparison of an exit code with 0, or PowerShell's own `$?`. `texts` are the values of the words. */
export function statusTest(words: Word[], texts: string[], scope: Scope, shell: Shell): Flow | undefined {
  const [of] = words.flatMap((word) => statusIn(word, scope) ?? []);
  if (!of) return undefined;
  const form = texts
    .map((text) => (isKnown(text) ? text.toLowerCase() : text.replace(/\0.*/s, 'x')))
    .join(' ');
  const body = isZero(of, scope, shell);
  const compared = /^(?:test|\[|write-output) x (?:(-eq|==?)|-ne|!=|-gt) 0(?: \])?$/.exec(form);
  if (compared) return compared[1] ? body : { op: 'not', body };
  const alone = shell === 'pwsh' && /^write-output (-not |! ?)?x$/.exec(form);
  if (!alone) return undefined;
  return alone[1] ? body : { op: 'not', body };
}
