/** Our diffs in the shape that react-diff-view takes, and where a comment belongs in one. */
import type { ChangeData, HunkData } from 'react-diff-view';
import { sumBy } from 'remeda';
import { numberedLines, type CommentPlace, type FileDiff } from '@/lib/audit/diff';
import { MAX_QUOTED_LINE_LENGTH, MAX_QUOTED_LINES, type LineComment } from '@/lib/team/verdicts';

export type Side = 'old' | 'new';

/** The logs have no line numbers, but a file that was written whole starts at its first line. */
export function isNumbered({ starts, note }: FileDiff): boolean {
  return starts !== undefined || note === 'created' || note === 'whole';
}

export function hunksOf(diff: FileDiff): HunkData[] {
  return diff.hunks.map((lines, place) => {
    // Lines with no numbers still need keys that differ.
    const first = 1 + sumBy(diff.starts ? [] : diff.hunks.slice(0, place), ({ length }) => length + 1);
    const start = diff.starts?.[place] ?? { old: first, new: first };
    const changes = numberedLines(lines, start).map(
      ({ mark, text: content, old = 0, new: now = 0 }): ChangeData => {
        if (mark === '+') return { type: 'insert', isInsert: true, content, lineNumber: now };
        if (mark === '-') return { type: 'delete', isDelete: true, content, lineNumber: old };
        return { type: 'normal', isNormal: true, content, oldLineNumber: old, newLineNumber: now };
      },
    );
    const [oldLines, newLines] = [onSide(changes, 'old').length, onSide(changes, 'new').length];
    return { content: '', oldStart: start.old, newStart: start.new, oldLines, newLines, changes };
  });
}

export function firstLinesOf(hunks: HunkData[], count: number): HunkData[] {
  let room = count;
  return hunks.flatMap((hunk) => {
    const changes = hunk.changes.slice(0, room);
    room -= changes.length;
    return changes.length === 0 ? [] : changes.length < hunk.changes.length ? { ...hunk, changes } : hunk;
  });
}

export function lineOf(change: ChangeData, side: Side): number {
  return change.type !== 'normal'
    ? change.lineNumber
    : side === 'old'
      ? change.oldLineNumber
      : change.newLineNumber;
}

export const sideOf = ({ type }: ChangeData): Side => (type === 'delete' ? 'old' : 'new');

export function onSide(changes: ChangeData[], side: Side): ChangeData[] {
  return changes.filter(({ type }) => type !== (side === 'old' ? 'insert' : 'delete'));
}

/** Each removed line with the added line that stands in its place, and every other line alone. */
export function paired(changes: ChangeData[]): ChangeData[][] {
  const rows: ChangeData[][] = [];
  let unpairedAt = 0;
  changes.forEach((change, at) => {
    const waiting = rows[unpairedAt];
    if (change.type === 'insert' && waiting?.[0]?.type === 'delete')
      return void (waiting.push(change), (unpairedAt += 1));
    if (change.type !== 'delete' || changes[at - 1]?.type !== 'delete') unpairedAt = rows.length;
    rows.push([change]);
  });
  return rows;
}

const quoted = ({ content }: ChangeData): string => content.slice(0, MAX_QUOTED_LINE_LENGTH);

/** What a comment says of the lines that it is on. */
export function placeOf(
  lines: ChangeData[],
  side: Side,
  numbered: boolean,
): Pick<LineComment, 'line' | 'endLine' | 'side' | 'quote'> {
  const [line, endLine] = [lines[0], lines.at(-1)].map((change) =>
    numbered && change ? lineOf(change, side) : undefined,
  );
  return {
    line,
    endLine: endLine === line ? undefined : endLine,
    side: side === 'old' ? side : undefined,
    quote: lines.slice(0, MAX_QUOTED_LINES).map(quoted),
  };
}

/** Those of a comment's lines that the hunks show, if they start at `place`. */
export function linesAt(hunks: HunkData[], comment: LineComment, { side, line }: CommentPlace): ChangeData[] {
  const end = line + (comment.endLine ?? comment.line ?? 0) - (comment.line ?? 0);
  return hunks
    .flatMap(({ changes }) => onSide(changes, side))
    .filter((change) => lineOf(change, side) >= line && lineOf(change, side) <= end);
}

/**
 * For a comment whose place is not known: where it says, if the lines still read as it quotes them, or else the one
 * place where they do. Lines such as `}` are everywhere, so they are not looked for.
 */
export function linesUnder(
  hunks: HunkData[],
  comment: LineComment,
  side: Side,
  numbered: boolean,
): ChangeData[] | undefined {
  const { line, endLine = line, quote } = comment;
  const count = line !== undefined && endLine !== undefined ? endLine - line + 1 : (quote?.length ?? 0);
  const runs = hunks.flatMap((hunk) => {
    const lines = onSide(hunk.changes, side);
    const fits = (at: number): boolean =>
      quote
        ? quote.every(
            (text, offset) => lines[at + offset] && quoted(lines[at + offset] as ChangeData) === text,
          )
        : numbered && lineOf(lines[at] as ChangeData, side) === line;
    return [...lines.keys()].filter(fits).map((at) => lines.slice(at, at + count));
  });
  const exact = runs.find(([first]) => numbered && first && lineOf(first, side) === line);
  const isTelling = quote?.some((text) => /[\p{L}\p{N}]/u.test(text));
  const found = exact ?? ((runs.length === 1 && isTelling) || line === undefined ? runs[0] : undefined);
  return found?.length ? found : undefined;
}
