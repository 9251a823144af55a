/** Follows each comment's lines from the version of the file that its reviewer saw to a recorded diff. */
import { unique } from 'remeda';
import type { CommentPlace } from '@/lib/audit/diff';
import type { FileStep } from '@/lib/audit/recorded/attribution';
import { blocksBetween, linesOf } from '@/lib/audit/recorded/line-diff';
import type { Part } from '@/lib/audit/recorded/net-changes';
import type { RecordedWork } from '@/lib/audit/recorded/recorded-work';
import { textsOf } from '@/lib/audit/recorded/spans';
import { contentIdOf, type FileVersion } from '@/lib/recording';
import { asOfTime, commentId, type JudgedVerdict, type LineComment } from '@/lib/team/verdicts';
import { maskedLines } from './recorded-diff';

const MAX_VERSIONS = 30;
/** A long line is cut for a diff and for a quotation, each at its own length. */
const COMPARED_LENGTH = 200;

/** A comment is left out if no recorded version reads as it quotes. */
export function commentPlaces(
  { span, steps }: Part,
  work: RecordedWork,
  verdicts: readonly JudgedVerdict[],
  isSince: boolean,
): Record<string, CommentPlace | null> | undefined {
  const worktree = steps[0]?.file.worktree;
  const isHere = (comment: LineComment): boolean =>
    [span.before.path, span.after.path].includes(comment.path) && (comment.worktree ?? worktree) === worktree;
  const standing = verdicts.filter(({ state, comments }) => state !== 'superseded' && comments?.some(isHere));
  const texts = standing.length > 0 ? textsOf(span, work.recording) : undefined;
  if (!texts) return undefined;

  const read = new Map<FileVersion, { stored: string[]; shown: string[] }>();
  function linesIn(version: FileVersion): { stored: string[]; shown: string[] } {
    const known = read.get(version);
    if (known) return known;
    const stored = linesOf(work.recording.textOf(contentIdOf(version)) ?? '');
    const lines = { stored, shown: maskedLines(stored) };
    read.set(version, lines);
    return lines;
  }

  const places: Record<string, CommentPlace | null> = {};
  for (const verdict of standing)
    verdict.comments?.forEach((comment, at) => {
      const { line, quote, path } = comment;
      if (!isHere(comment) || line === undefined || !quote) return;
      const history = work.histories.find(
        ([step]) => step?.file.path === path && step.file.worktree === worktree,
      );
      const seen = versionsSeen(history ?? [], verdict, comment).find((version) =>
        quote.every((text, offset) => isQuoted(linesIn(version).shown[line - 1 + offset], text)),
      );
      if (!seen) return;
      // In a second review, the lines that were reviewed are on the old side, and a removed one may be back.
      const sides: CommentPlace['side'][] =
        isSince && verdict.outdated ? ['old', 'new'] : comment.side ? ['old'] : ['new'];
      const found = sides.flatMap((side) => {
        const moved = lineIn(side === 'old' ? texts.before : texts.after, linesIn(seen).stored, line);
        return moved === undefined ? [] : { side, line: moved };
      });
      places[commentId(verdict.id, at)] = found[0] ?? null;
    });
  return places;
}

function isQuoted(line: string | undefined, quoted: string): boolean {
  return line?.replace(/\r?\n$/, '').slice(0, COMPARED_LENGTH) === quoted.slice(0, COMPARED_LENGTH);
}

/** The likeliest first: that side of the task's own diff, and then the latest. */
function versionsSeen(history: FileStep[], verdict: JudgedVerdict, { side }: LineComment): FileVersion[] {
  const steps = history.filter(({ time }) => time <= asOfTime(verdict));
  const own = steps.filter(({ taskIds }) => taskIds.includes(verdict.taskId));
  const versions = side
    ? [own[0]?.file.before, steps[0]?.file.before, ...steps.map(({ file }) => file.before).reverse()]
    : [own.at(-1)?.file.after, ...steps.map(({ file }) => file.after).reverse()];
  return unique(versions.flatMap((version) => version ?? [])).slice(0, MAX_VERSIONS);
}

/** The number in `target` of a line of `source`, unless it was changed on the way. */
function lineIn(target: string[], source: string[], line: number): number | undefined {
  const block = blocksBetween(source, target).findLast(({ oldStart }) => oldStart < line);
  if (!block) return line;
  const past = line - block.oldStart - block.removed;
  return past > 0 ? block.newStart + block.added + past : undefined;
}
