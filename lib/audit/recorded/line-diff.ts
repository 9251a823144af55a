/** Compares two texts line by line, as git does. */
import { diffArrays } from 'diff';
import type { FileDiff } from '@/lib/audit/diff';

/** Some lines of the old text, and those that take their place. Both starts count from 0. */
export interface Block {
  oldStart: number;
  newStart: number;
  removed: number;
  added: number;
}

const CONTEXT_LINES = 3;
/** Past this many moved lines, the search for the shortest diff costs more than it tells. */
const MAX_EDIT_LENGTH = 3000;

/** Each keeps its ending, so that a change to that is a change. */
export function linesOf(text: string): string[] {
  return text.match(/[^\n]*\n|[^\n]+/g) ?? [];
}

export function blocksBetween(before: readonly string[], after: readonly string[]): Block[] {
  // A line that only one side has can match nothing. Without those, a rewritten file is quick to compare.
  const sharedIn = (lines: readonly string[], other: Set<string>): number[] =>
    [...lines.keys()].filter((at) => other.has(lines[at] ?? ''));
  const [olds, news] = [sharedIn(before, new Set(after)), sharedIn(after, new Set(before))];
  const parts = diffArrays(
    olds.map((at) => before[at]),
    news.map((at) => after[at]),
    { maxEditLength: MAX_EDIT_LENGTH },
  );

  const blocks: Block[] = [];
  let [oldStart, newStart, inOlds, inNews] = [0, 0, 0, 0];
  function matchAt(oldAt = before.length, newAt = after.length): void {
    if (oldAt > oldStart || newAt > newStart)
      blocks.push({ oldStart, newStart, removed: oldAt - oldStart, added: newAt - newStart });
    [oldStart, newStart] = [oldAt + 1, newAt + 1];
  }
  for (const { added, removed, count } of parts ?? []) {
    if (added) inNews += count;
    else if (removed) inOlds += count;
    else for (let left = count; left > 0; left -= 1) matchAt(olds[inOlds++], news[inNews++]);
  }
  matchAt();
  return blocks;
}

/** The lines are those to show, which may be masked, and `blocks` come from the real ones. */
export function hunksOf(
  blocks: readonly Block[],
  before: readonly string[],
  after: readonly string[],
): Required<Pick<FileDiff, 'hunks' | 'starts'>> {
  const diff: ReturnType<typeof hunksOf> = { hunks: [], starts: [] };
  const show = (mark: string, lines: readonly string[], from: number, to: number): void => {
    for (const line of lines.slice(from, to)) diff.hunks.at(-1)?.push(mark + line.replace(/\r?\n$/, ''));
  };
  let shownTo: number | undefined;
  for (const { oldStart, newStart, removed, added } of blocks) {
    if (shownTo === undefined || oldStart - shownTo > 2 * CONTEXT_LINES) {
      if (shownTo !== undefined) show(' ', before, shownTo, shownTo + CONTEXT_LINES);
      const lead = Math.min(CONTEXT_LINES, oldStart);
      diff.hunks.push([]);
      diff.starts.push({ old: oldStart - lead + 1, new: newStart - lead + 1 });
      shownTo = oldStart - lead;
    }
    show(' ', before, shownTo, oldStart);
    show('-', before, oldStart, (shownTo = oldStart + removed));
    show('+', after, newStart, newStart + added);
  }
  if (shownTo !== undefined) show(' ', before, shownTo, shownTo + CONTEXT_LINES);
  return diff;
}
