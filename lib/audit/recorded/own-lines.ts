/** Separates one party's lines from those that others changed in the same file in between. */
import { blocksBetween } from './line-diff';

interface Line {
  text: string;
  /** Whether the party added it or removed it. */
  mark?: 'added' | 'removed';
}

const wordsOf = (text: string): string => text.replace(/[\s'"`,;()]+/g, '');

/** Returns the file as it would be at the end without the party's changes. */
export function withoutOwnLines(start: string[], versions: { lines: string[]; isOwn: boolean }[]): string[] {
  let woven: Line[] = start.map((text) => ({ text }));
  let current = start;
  for (const { lines, isOwn } of versions) {
    const next: Line[] = [];
    let [at, passed] = [0, 0];
    /** Goes on to the line of `current` with that index, and hands over each that it passes. */
    const advance = (to: number, take: (line: Line) => void): void => {
      for (let line; (line = woven[at]) && (passed < to || line.mark === 'removed'); at += 1) {
        if (line.mark === 'removed') next.push(line);
        else take(line);
        if (line.mark !== 'removed') passed += 1;
      }
    };
    for (const { oldStart, newStart, removed, added } of blocksBetween(current, lines)) {
      advance(oldStart, (line) => next.push(line));
      let ownText = '';
      advance(oldStart + removed, ({ text, mark }) => {
        if (mark) ownText += wordsOf(text);
        else if (isOwn) next.push({ text, mark: 'removed' });
      });
      // A line that someone else has only laid out anew is still the party's.
      const isOwnLine = (text: string): boolean =>
        isOwn || (wordsOf(text) !== '' && ownText.includes(wordsOf(text)));
      for (const text of lines.slice(newStart, newStart + added))
        next.push({ text, mark: isOwnLine(text) ? 'added' : undefined });
    }
    advance(Infinity, (line) => next.push(line));
    [woven, current] = [next, lines];
  }
  return woven.flatMap(({ text, mark }) => (mark === 'added' ? [] : text));
}
