/** What one write changed in one file, as far as its log shows. dsh logs no line numbers. */
export interface FileDiff {
  /** Each line starts with `+`, `-` or a space. */
  hunks: string[][];
  /** `whole`: the log has the new content, and not what it replaced, if anything. */
  note?: 'created' | 'whole' | 'deleted' | 'moved' | 'private' | 'unavailable';
  omittedLines?: number;
}

export function describeDiffNote({ note, hunks }: FileDiff): string | undefined {
  switch (note) {
    case 'created':
      return hunks.length > 0 ? 'A new file.' : 'A new, empty file.';
    case 'whole':
      return 'The whole file was written. The log does not hold what was there before.';
    case 'deleted':
      return 'The file was deleted. The log does not hold its content.';
    case 'moved':
      return 'The file was moved to another path.';
    case 'private':
      return 'Files of this kind hold secrets, so their content is never shown.';
    case 'unavailable':
      return 'The log no longer holds this change.';
    case undefined:
      return hunks.length > 0 ? undefined : 'The content did not change.';
  }
}
