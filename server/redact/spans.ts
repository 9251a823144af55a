/** What the finders of secrets share: each reads a text and says which parts of it to withhold. */

export interface Span {
  start: number;
  end: number;
}

export interface Finder {
  /** `find` is only asked about a text that has one of these, in any case. Each has two characters or more. */
  cues: string[];
  find: (text: string) => Span[];
}

/** Tries a sticky pattern at one position. With a lookbehind, that reads what stands before it. */
export function matchAt(pattern: RegExp, text: string, index: number): RegExpExecArray | null {
  pattern.lastIndex = index;
  return pattern.exec(text);
}

/**
 * Asks `read` about each match of a global pattern. It goes on after a span that was found, so a long
 * secret is read once, however many matches it holds.
 */
export function spansAfter(
  pattern: RegExp,
  text: string,
  read: (match: RegExpExecArray, end: number) => Span[] | Span | undefined,
): Span[] {
  const spans: Span[] = [];
  let from = 0;
  for (let match; (match = matchAt(pattern, text, from));) {
    const end = match.index + match[0].length;
    const found = read(match, end) ?? [];
    from = end;
    for (const span of Array.isArray(found) ? found : [found]) {
      spans.push(span);
      from = Math.max(from, span.end);
    }
  }
  return spans;
}
