/** Finds the formatting in one line. A mark that could as well be part of a path, a glob or a formula stays text. */

export type Span = { kind: 'text' | 'code' | 'link'; text: string } | { kind: 'bold'; spans: Span[] };

/** Not after a word, `=`, `$` or a backslash, where a backtick is an apostrophe or the shell's. */
const CODE = /(?<![\w=$\\`])(?<ticks>`+)(?! *`)(?<code>.{1,2000}?)(?<!`)\k<ticks>(?!`)/u;
/** Around words and apart from them, except in Chinese, which has no spaces. */
const BOLD =
  /(?<=^|[\s([“‘"'（：，。；、\p{sc=Han}])\*\*(?=[\p{L}\p{N}`“‘"[(（])(?<bold>(?:[^*`]|`[^`]+`){1,500})(?<![\s/\\])\*\*(?=$|[\s)\]”’"'（）：，。；、！？—\p{sc=Han}]|[.,:;!?](?![\w*/]))/u;
/** Without the punctuation that ends a sentence, or a bracket that it did not open. */
const LINK = /\bhttps?:\/\/(?:[\w\-.~:/?#@!$&+,;=%]|\([\w\-.~%]*\))+(?<![.,:;!?])/u;

const FORMATTING = new RegExp([CODE, BOLD, LINK].map(({ source }) => source).join('|'), 'gu');

export function spansOf(line: string): Span[] {
  const spans: Span[] = [];
  let end = 0;
  for (const { 0: found, index, groups: { code, bold } = {} } of line.matchAll(FORMATTING)) {
    spans.push({ kind: 'text', text: line.slice(end, index) });
    if (bold !== undefined) spans.push({ kind: 'bold', spans: spansOf(bold) });
    else spans.push(code === undefined ? { kind: 'link', text: found } : { kind: 'code', text: code });
    end = index + found.length;
  }
  return [...spans, { kind: 'text', text: line.slice(end) }];
}
