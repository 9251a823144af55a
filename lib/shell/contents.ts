/** Which parts of a command's text spell out the content of which files. */
import type { Span } from './syntax';
import { inlineCode } from './unlisted-writes';
import { anyOf, pathIn, programName, splitOptions } from './words';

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
  'echo printf write-output write-host write set-content add-content ac out-file new-item ni dotenvx? io\\.file::\\w+',
);
/** Their first operand is a pattern or a program, and the rest are files. */
const SEARCHES = anyOf('[ef]?grep rg g?sed perl g?awk jq yq sd select-string sls findstr');
const READS = anyOf('cat head tail get-content gc type');

export function passageOf(
  args: readonly Argument[],
  { written, mayWrite }: { written: string[]; mayWrite: boolean },
  input?: Argument,
): Passage {
  const [path = '', ...rest] = args.map(({ text }) => text);
  const program = programName(path);
  const { operands, has } = splitOptions(rest, anyOf('-[eABCm] --expression --regexp -pattern', 'i'));
  const code = inlineCode(program, rest, input?.text);
  const read = READS.test(program)
    ? operands
    : SEARCHES.test(program)
      ? operands.slice(has(/^(?:-e|--expression|--regexp|-pattern)$/i) || has(/^-path$/i) ? 0 : 1)
      : program.startsWith('dotenv') && rest[0] === 'set'
        ? ['.env']
        : [];
  const quotedInCode = [...(code ?? '').matchAll(/['"`]([^\s'"`]{1,200})['"`]/g)].map(
    ([, text = '']) => text,
  );
  const files = [...written, ...read, ...(written.length > 0 || mayWrite ? quotedInCode : [])];

  const spellsOut = PRINTS_TEXT.test(program) || SEARCHES.test(program) || code !== undefined;
  const isFile = (text: string): boolean =>
    read.includes(text) ||
    written.some((file) => `/${file}`.endsWith(`/${pathIn('.', text).replace(/^(?:\.{0,2}\/)+/, '')}`));
  const texts = args.slice(1).filter(({ text }) => spellsOut && !/^--?[a-z-]*$/i.test(text) && !isFile(text));
  return {
    files,
    isSearch: written.length === 0 && !mayWrite,
    spans: [...texts, ...(input ? [input] : [])].flatMap(({ spans }) => spans),
  };
}
