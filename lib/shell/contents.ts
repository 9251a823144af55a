/** Which parts of a command's text spell out the content of which files. */
import type { Span } from './syntax';
import { inlineCode } from './unlisted-writes';
import { anyOf, isKnown, pathIn, plain, programName, splitOptions } from './words';

export interface Passage {
  spans: Span[];
  /** The files that this text goes into, or is looked for in. */
  files: string[];
  /** The text is only looked for. */
  isSearch?: boolean;
}

export interface Layout {
  passages: Passage[];
  /** The bodies of here-documents and here-strings. */
  documents: Span[];
  /** Where one pipeline ends, so that what is masked in it cannot run on into the next. */
  ends: number[];
}

export interface Argument {
  text: string;
  /** Its own place, and that of each value that a variable in it was given. */
  spans: Span[];
}

const PRINTS_TEXT = anyOf(
  'echo printf write-output write-host write set-content add-content ac out-file new-item ni dotenvx? apply_patch io\\.file::\\w+',
);
/** Their first operand is a pattern or a program, and the rest are files. */
const SEARCHES = anyOf('[ef]?grep rg g?sed perl g?awk jq yq sd select-string sls findstr');
const READS = anyOf('cat head tail get-content gc type');

const VALUED = anyOf('-[eABCmtg] --expression --regexp --type --glob -pattern', 'i');
/** Stands for any store of secrets that is no file. */
const SECRET_STORE = '.env';

/** The names in a path that is known only in part, such as `${FILE:-.env}` or `.env*`. */
const namesIn = (path: string): string[] => (isKnown(path) ? [path] : plain(path).split(/[\s'"(){}*]+|:-/));

export function passageOf(
  args: readonly Argument[],
  { targets, mayWrite }: { targets: string[]; mayWrite: boolean },
  input?: Argument,
): Passage {
  const [path = '', ...rest] = args.map(({ text }) => text);
  const program = programName(path);
  const { operands, has } = splitOptions(rest, VALUED);
  const code = inlineCode(program, rest, input?.text);
  const hasPatternOption = has(/^(?:-e|--expression|--regexp|-pattern|-path)$/i);
  const read = READS.test(program)
    ? operands
    : SEARCHES.test(program)
      ? operands.slice(hasPatternOption ? 0 : 1)
      : [];
  const storesSecret = /^(?:dotenvx? set|\S+ (?:secrets? (?:put|set|create)|create secret))\b/.test(
    [program, ...operands].join(' '),
  );
  const quotedInCode = [...(mayWrite ? (code ?? '') : '').matchAll(/['"`]([^\s'"`]{1,200})['"`]/g)].map(
    ([, text = '']) => text,
  );
  const files = [
    ...[...targets, ...read].flatMap(namesIn),
    ...quotedInCode,
    ...(storesSecret ? [SECRET_STORE] : []),
  ];

  const spellsOut = PRINTS_TEXT.test(program) || SEARCHES.test(program) || code !== undefined;
  const isFile = (text: string): boolean =>
    read.includes(text) ||
    targets.some((file) => `/${file}`.endsWith(`/${pathIn('.', text).replace(/^(?:\.{0,2}\/)+/, '')}`));
  const texts = args
    .slice(1)
    .filter(({ text }) =>
      spellsOut
        ? !/^--?[a-z-]*$/i.test(text) && !isFile(text)
        : storesSecret && text.startsWith('--from-literal='),
    );
  return {
    files,
    isSearch: targets.length === 0 && !mayWrite,
    spans: [...texts, ...(input ? [input] : [])].flatMap(({ spans }) => spans),
  };
}
