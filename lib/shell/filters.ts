/** What the programs between a check and the log take out of its output. */
import type { Step } from './model';
import { anyOf, isKnown, LIST_SEPARATOR, programName, splitOptions } from './words';

export interface Filter {
  /** How many lines it keeps of the start, or of the end. 0 if its words do not say. */
  first?: number;
  last?: number;
  /** Whether it is sure to keep the last of these lines. Missing if it does not choose lines by their text. */
  keeps?: (lines: string[]) => boolean;
  /** It can keep `5 passed` of `1 failed, 5 passed`. */
  trims?: boolean;
}

const KEEPS_ALL = anyOf('tee tee-object out-string out-host out-default sort uniq tr column less more');
const countIn = (text = ''): number => (/^\d+$/.test(text) ? Number(text) : 0);

function filterOf({ words: [path = '', ...args] }: Step): Filter {
  const program = programName(path);
  if (program === 'head' || program === 'tail') {
    const { options, valueOf } = splitOptions(args, anyOf('-[nc] --lines --bytes'));
    const count = valueOf(/^(?:-n|--lines)$/) ?? options[0]?.[0].replace(/^-n?/, '') ?? '10';
    return { [program === 'head' ? 'first' : 'last']: countIn(count) };
  }
  if (/^(?:select(?:-object)?|get-content|gc|cat|type)$/.test(program)) {
    const { valueOf } = splitOptions(args, /^-[a-z]{4,}$/i);
    const [first, last] = [valueOf(/^-(?:first|head|totalcount)$/i), valueOf(/^-(?:last|tail|skip)$/i)];
    if (first !== undefined) return { first: countIn(first) };
    return last === undefined ? {} : { last: valueOf(/^-skip$/i) ? 0 : countIn(last) };
  }
  if (/^(?:[ef]?grep|rg|select-string|sls)$/.test(program)) return search(program, args);
  if (program === 'cut') return { trims: !/^-[cb] ?1?-\d{2,}$/.test(args.join(' ')) };
  // A substitution alone is how colours are removed.
  const keepsAll =
    program === 'sed' ? args.every((arg) => /^-[Eeru]$|^s\W/.test(arg)) : KEEPS_ALL.test(program);
  return keepsAll ? {} : { keeps: () => false };
}

function search(program: string, args: string[]): Filter {
  const isCmdlet = program.startsWith('s');
  const words = isCmdlet ? args : args.flatMap((arg) => /^(-[ABCm])(\d+)$/.exec(arg)?.slice(1) ?? arg);
  const named = isCmdlet ? anyOf('-pattern', 'i') : anyOf('-[a-zA-Z]*e --regexp');
  const valued = anyOf(`${named.source} -[ABCm] --(?:(?:after|before)-)?context -path`, named.flags);
  const { operands, options, valueOf, has } = splitOptions(words, valued);
  const flag = (letter: string, name: string): boolean =>
    has(isCmdlet ? anyOf(`-${name}`, 'i') : anyOf(`-[a-zA-Z]*${letter}[a-zA-Z]* --${name}`));
  const given = options.flatMap(([name, value]) => (named.test(name) ? value : []));
  const isLiteral = program === 'fgrep' || flag('F', '(?:fixed-strings|simplematch)');
  const isBasic = program === 'grep' && !flag('[EP]', '(?:extended|perl)-regexp');
  const source = (given.length > 0 ? given : operands.slice(0, 1))
    .flatMap((text) => text.split(LIST_SEPARATOR))
    .map((text) => (isLiteral ? text.replace(/[^\w ]/g, '\\$&') : isBasic ? extended(text) : text))
    .join('|');
  const pattern = compiled(
    flag('w', 'word-regexp') ? `\\b(?:${source})\\b` : source,
    isCmdlet ? !flag('', 'casesensitive') : flag('i', 'ignore-case'),
  );
  const inverts = flag('v', '(?:invert-match|notmatch)');
  const after = countIn(valueOf(/^(?:-[AC]|--(?:after-)?context)$/));
  return {
    first: has(/^(?:-m|--max-count)$/) ? 0 : undefined,
    trims: flag('o', 'only-matching'),
    keeps: (lines) =>
      pattern !== undefined && lines.slice(-1 - after).some((line) => pattern.test(line) !== inverts),
  };
}

/** In a basic pattern these characters are special with a backslash, and plain without. */
const extended = (basic: string): string =>
  basic.replace(/(\\?)([|(){}+?])/g, (_all, escape: string, sign: string) => (escape ? sign : `\\${sign}`));

/** A repeated group, a POSIX class, or a word that was masked and would read as a class. */
const UNTRIED = /\)[*+{]|\[:|\[masked]/;

/** The pattern comes from a log, so one that could take long to try is not tried. */
function compiled(source: string, ignoresCase: boolean): RegExp | undefined {
  const bare = source.replace(/\\./g, 'x');
  const choices = (bare.includes('(') ? [bare] : bare.split('|')).map((part) => part.split(/[*+?{(]/).length);
  if (!isKnown(source) || UNTRIED.test(bare) || Math.max(...choices) > 5) return undefined;
  try {
    return new RegExp(source, ignoresCase ? 'i' : '');
  } catch {
    return undefined;
  }
}

/** The filters of a step, in order. Output that went to a variable or an unknown file can reach any later one. */
export function filtersOf(steps: Step[], index: number): Filter[] {
  const { filters, shown } = steps[index] as Step;
  if (filters) return filters.map((at) => filterOf(steps[at] as Step));
  const later = shown === 'some' ? steps.slice(index + 1) : [];
  return later
    .filter(({ isFilter, words }) => isFilter || /^(?:head|tail|[ef]?grep|rg)$/.test(words[0] ?? ''))
    .map(filterOf);
}
