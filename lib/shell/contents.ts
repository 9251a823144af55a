/** Which parts of a command's text spell out the content of which files. */
import type { Span } from './syntax';
import { inlineCode } from './unlisted-writes';
import {
  anyOf,
  isKnown,
  LIST_SEPARATOR,
  matches,
  pathIn,
  plain,
  programName,
  splitOptions,
  UNKNOWN,
} from './words';

export interface Passage {
  spans: Span[];
  /** The files that this text goes into, or is looked for in. */
  files: string[];
  /** The files that it writes, and the words that may name a file whose content goes into them. */
  writes: string[];
  reads: { folder: string; word: string }[];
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
const COPIES = anyOf('mv cp ln install rsync move-item mi move copy-item cpi copy');

const VALUED = anyOf('-[eABCmtg] --expression --regexp --type --glob -pattern', 'i');
/** Stands for any store of secrets that is no file. */
const SECRET_STORE = '.env';

/** The names in a path that is known only in part, such as `${FILE:-.env}` or `.env*`. */
const namesIn = (path: string): string[] => (isKnown(path) ? [path] : plain(path).split(/[\s'"(){}*]+|:-/));

interface Files {
  folder: string;
  /** The files that its input is redirected from. */
  sources: string[];
  targets: string[];
  mayWrite: boolean;
}

export function passageOf(
  args: readonly Argument[],
  { folder, sources, targets, mayWrite }: Files,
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
  const unlisted = [...quotedInCode, ...(storesSecret ? [SECRET_STORE] : [])];
  const files = [...[...targets, ...read].flatMap(namesIn), ...unlisted];
  // Whether the target of a copy is a file or a folder is a guess, so it counts as both.
  const copiedTo = COPIES.test(program)
    ? targets.flatMap((to) => [to.replace(/\/[^/]*$/, ''), `${to}/file`])
    : [];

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
    writes: [...targets, ...copiedTo, ...unlisted],
    reads: [...rest, ...sources, ...quotedInCode].map((word) => ({ folder, word })),
    isSearch: targets.length === 0 && !mayWrite,
    spans: [...texts, ...(input ? [input] : [])].flatMap(({ spans }) => spans),
  };
}

/** The passages whose text ends up in a file of some kind, at once or by way of other files that the line writes. */
export function passagesInto(passages: readonly Passage[], isOfKind: (file: string) => boolean): Passage[] {
  const first = passages.findIndex(({ spans }) => spans.length > 0);
  const sources = new Set<string>();
  const isSource = (file: string): boolean =>
    sources.has(file) || [...sources].some((source) => isKnown(source.charAt(0)) && matches(source, file));
  return passages
    .slice(first < 0 ? passages.length : first)
    .toReversed()
    .filter(({ spans, files, writes, reads }) => {
      const feeds = writes.some((file) => namesIn(file).some(isOfKind) || isSource(file));
      for (const { folder, word } of feeds ? reads : [])
        for (const path of pathsIn(word)) sources.add(pathIn(folder, path).replace(/(?<=.)\/$/, ''));
      return spans.length > 0 && (feeds || files.some(isOfKind));
    });
}

/** A path can follow `if=` or `--from-file=`, and stand inside a `$(cat …)`. */
function pathsIn(word: string): string[] {
  const inside = word.includes(UNKNOWN) ? word.split(/[\s'"()<\0]+/) : [];
  return [word, word.replace(/^.*=/, ''), ...inside]
    .flatMap((path) => path.split(LIST_SEPARATOR))
    .filter((path) => /[^./]/.test(path));
}
