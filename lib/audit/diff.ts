/** A recorded change to one file, or one write as far as its log shows. */
export interface FileDiff {
  /** Each line starts with `+`, `-` or a space. */
  hunks: string[][];
  /** The number of each hunk's first line on either side. dsh's logs have none. */
  starts?: { old: number; new: number }[];
  /** How many lines the file had before, where its unchanged lines can be asked for. */
  oldLineCount?: number;
  /** In the whole Team's change, the tasks behind each hunk. */
  credits?: string[][];
  /** The indexes of the hunks that also have lines which were changed under no task. */
  withoutTask?: number[];
  /** By `commentId`, where a comment's first line is now. Null if it is on neither side. */
  commentPlaces?: Record<string, CommentPlace | null>;
  /** `whole`: the log has the new content, and not what it replaced, if anything. */
  note?: 'created' | 'whole' | 'deleted' | 'moved' | 'private' | 'unavailable' | 'unread';
  omittedLines?: number;
}

export interface CommentPlace {
  side: 'old' | 'new';
  line: number;
}

export interface NumberedLine {
  mark: string;
  text: string;
  old?: number;
  new?: number;
}

export function numberedLines(lines: readonly string[], start = { old: 1, new: 1 }): NumberedLine[] {
  const next = { ...start };
  return lines.map((line) => ({
    mark: line.charAt(0),
    text: line.slice(1),
    old: line.startsWith('+') ? undefined : next.old++,
    new: line.startsWith('-') ? undefined : next.new++,
  }));
}

/** As git prints it, with a header over each hunk. */
export function unifiedLines({ hunks, starts }: FileDiff): string[] {
  return hunks.flatMap((lines, place) => {
    const start = starts?.[place];
    const range = (first: number, otherMark: string): string => {
      const count = lines.filter((line) => !line.startsWith(otherMark)).length;
      return `${count === 0 ? first - 1 : first},${count}`;
    };
    return [start ? `@@ -${range(start.old, '+')} +${range(start.new, '-')} @@` : '@@', ...lines];
  });
}
