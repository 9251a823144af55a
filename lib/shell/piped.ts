/** What a step hands to the next one in a pipeline, where its words say so. */
import type { Argument } from './contents';
import { anyOf, LIST_SEPARATOR, programName, splitOptions, UNKNOWN } from './words';

export interface Piped {
  text?: string;
  /** The files whose names it lists. */
  names?: string;
}

const PRINTS = anyOf('echo printf write-output');
const KEEPS_NAMES = anyOf('grep sort uniq head tail where-object where \\? select-object sort-object');

export function pipedBy([path = '', ...args]: readonly string[], given: Piped, input?: Argument): Piped {
  const program = programName(path);
  if (PRINTS.test(program)) return { text: args.at(-1) };
  if (program === 'cat' && args.length === 0) return { text: input?.text };
  if (program === 'find') return { names: foundBy(args) };
  if (/^(?:get-item|gi|get-childitem|gci|ls|dir)$/.test(program)) {
    const { operands, valueOf } = splitOptions(
      args,
      anyOf('-path -literalpath -filter -include -exclude -depth -erroraction', 'i'),
    );
    const named = valueOf(/^-(?:literal)?path$/i) ?? operands[0] ?? '.';
    const filter =
      valueOf(/^-(?:filter|include)$/i)
        ?.replace(/^\.\//, '')
        .split(LIST_SEPARATOR)[0] ?? '';
    return {
      names:
        /^(?:get-item|gi)$/.test(program) || named.includes(UNKNOWN) ? named : `${named}/${UNKNOWN}${filter}`,
    };
  }
  return KEEPS_NAMES.test(program) ? { names: given.names } : {};
}

/** The files that `find` finds, as a path of which only the folder and the end are known. */
export function foundBy(args: readonly string[]): string {
  const hasOneFolder = /^[^-(!]/.test(args[0] ?? '') && /^[-(!]/.test(args[1] ?? '-');
  return `${hasOneFolder ? `${args[0]}/` : ''}${UNKNOWN}${args.includes('-name') ? args[args.indexOf('-name') + 1] : ''}`;
}
