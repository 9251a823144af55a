/** What one write changed in one file, as far as its log shows. dsh logs no line numbers. */
export interface FileDiff {
  /** Each line starts with `+`, `-` or a space. */
  hunks: string[][];
  /** `whole`: the log has the new content, and not what it replaced, if anything. */
  note?: 'created' | 'whole' | 'deleted' | 'moved' | 'private' | 'unavailable' | 'unread';
  omittedLines?: number;
}
