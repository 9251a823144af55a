/** Which tasks are behind each hunk of the whole Team's change to a file. */
import { unique } from 'remeda';
import { numberedLines, type FileDiff } from '@/lib/audit/diff';
import { contentIdOf, type FileVersion } from '@/lib/recording';
import type { FileStep } from './attribution';
import { blocksBetween, linesOf } from './line-diff';
import type { Part } from './net-changes';
import type { RecordedWork } from './recorded-work';

interface Line {
  text: string;
  /** The step that wrote it. */
  step?: FileStep;
  /** Its place in the first version, if it comes from there. */
  firstAt?: number;
}

/** An empty list stands for a change under no task. */
export function hunkCredits(
  diff: FileDiff,
  part: Part,
  work: RecordedWork,
): Pick<FileDiff, 'credits' | 'withoutTask'> {
  const makers = makersOfHunks(diff, part, work);
  const credits = makers.map((steps) => unique(steps.flatMap(({ taskIds }) => taskIds)));
  const withoutTask = makers.flatMap((steps, at) =>
    credits[at]?.length && steps.some(({ taskIds }) => taskIds.length === 0) ? at : [],
  );
  return { credits, withoutTask: withoutTask.length > 0 ? withoutTask : undefined };
}

function makersOfHunks({ hunks, starts }: FileDiff, part: Part, work: RecordedWork): FileStep[][] {
  const { span, steps } = part;
  const isShared = new Set(steps.map(({ taskIds }) => taskIds.join())).size > 1;
  if (!isShared) return hunks.map(() => steps.slice(0, 1));

  const { lines, removers } = traced(historyOf(part, work), work);
  const own = new Set(steps);
  return hunks.map((hunk, place) => {
    const makers = numberedLines(hunk, starts?.[place]).flatMap(({ mark, old = 0, new: now = 0 }) => {
      // Where others' lines were set aside, the old side is no version that was ever on disk.
      const maker = mark === '+' ? lines[now - 1]?.step : span.woven ? undefined : removers.get(old - 1);
      return mark !== ' ' && maker && own.has(maker) ? maker : [];
    });
    return makers.length > 0 ? makers : steps;
  });
}

/** A renamed file goes on under its new name, from the last version that it had under the old one. */
function historyOf({ span: { before, after }, steps }: Part, { histories }: RecordedWork): FileStep[] {
  const under = (path: string): FileStep[] => {
    const first = steps.find(({ file }) => file.path === path) as FileStep;
    const history = histories.find((one) => one.includes(first)) ?? [];
    return history.slice(history.indexOf(first));
  };
  return before.path === after.path
    ? under(after.path)
    : [...under(before.path).slice(0, -1), ...under(after.path)];
}

function traced(
  history: FileStep[],
  { recording }: RecordedWork,
): { lines: Line[]; removers: Map<number, FileStep> } {
  const textsOf = (version?: FileVersion): string[] =>
    linesOf((version && recording.textOf(contentIdOf(version))) ?? '');
  const start = history[0]?.file.before;
  let lines: Line[] = textsOf(start).map((text, firstAt) => ({ text, firstAt }));
  const removers = new Map<number, FileStep>();
  // A stash or a switch takes lines away and brings them back, and they stay whose they were.
  const seen = new Map([[start, lines]]);
  for (const step of history) {
    lines = seen.get(step.file.after) ?? rewritten(lines, textsOf(step.file.after), step, removers);
    seen.set(step.file.after, lines);
  }
  return { lines, removers };
}

function rewritten(lines: Line[], after: string[], step: FileStep, removers: Map<number, FileStep>): Line[] {
  const pieces: Line[][] = [];
  let kept = 0;
  const before = lines.map(({ text }) => text);
  for (const { oldStart, newStart, removed, added } of blocksBetween(before, after)) {
    pieces.push(
      lines.slice(kept, oldStart),
      after.slice(newStart, newStart + added).map((text) => ({ text, step })),
    );
    kept = oldStart + removed;
    for (const { firstAt } of lines.slice(oldStart, kept))
      if (firstAt !== undefined) removers.set(firstAt, step);
  }
  return [...pieces, lines.slice(kept)].flat();
}
