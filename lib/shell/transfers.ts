/** Lists of edits, and the two ends of a copy or a move. */
import { basename, extname } from 'pathe';
import type { Edit } from './model';
import { anyOf, isKnown, splitOptions, UNKNOWN } from './words';

/** Returns nothing if the arguments do not say what is written. */
export type Reader = (args: string[]) => Edit[] | undefined;

export const editsOf = (how: Edit['how'], paths: readonly string[]): Edit[] =>
  paths.map((path) => ({ path, how }));

/** Where copies or moves end up. With no look at the disk, a target is a folder if it has the form of one. */
export function transferred(sources: readonly string[], target: string, moves: boolean): Edit[] {
  const isFolder = (source: string): boolean =>
    sources.length > 1 ||
    /(?:[\\/]|^\.\.?|[\\/]\.\.?)$/.test(target) ||
    !isKnown(source) ||
    (extname(source) !== '' &&
      extname(target) === '' &&
      !/^(?:\.|[A-Z])/.test(basename(target)) &&
      !basename(source).startsWith(basename(target)));
  const targets = sources.map((source) =>
    isFolder(source) ? `${target}/${isKnown(source) ? basename(source) : UNKNOWN}` : target,
  );
  return [...editsOf('removal', moves ? sources : []), ...editsOf('edit', targets)];
}

export const transfer =
  (moves: boolean): Reader =>
  (args) => {
    const { operands, valueOf, has } = splitOptions(
      args,
      anyOf('-[tmog] --target-directory --exclude --include'),
    );
    if (has(/^--dry-run$/)) return [];
    const folder = valueOf(/^(?:-t|--target-directory)$/);
    if (folder) return transferred(operands, `${folder}/`, moves);
    const target = operands.at(-1) ?? '';
    // `host:path` is on another machine.
    return /^[\w.@-]{2,}:/.test(target) ? [] : transferred(operands.slice(0, -1), target, moves);
  };
