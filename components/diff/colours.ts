/** Syntax colour, and the words that changed within a line. */
import { diffWordsWithSpace } from 'diff';
import { pickRanges, tokenize, type HunkData, type HunkTokens, type RangeTokenNode } from 'react-diff-view';
import { refractor } from 'refractor';
import docker from 'refractor/docker';
import jsx from 'refractor/jsx';
import powershell from 'refractor/powershell';
import toml from 'refractor/toml';
import tsx from 'refractor/tsx';
import { sumBy } from 'remeda';
import { lineOf, paired } from './hunks';

for (const syntax of [docker, jsx, powershell, toml, tsx]) refractor.register(syntax);
refractor.alias({
  c: ['h'],
  cpp: ['cc', 'hpp'],
  javascript: ['mjs', 'cjs'],
  json: ['jsonc', 'jsonl'],
  markup: ['vue', 'svelte', 'htm'],
  powershell: ['ps1'],
  rust: ['rs'],
  typescript: ['mts', 'cts'],
  bash: ['zsh'],
});

/** Past these, colour would hold the page up for longer than it helps. */
const MOST = { characters: 200_000, lineLength: 1000 };
/** Marks on more of a line than this would only be noise. */
const MARKED_SHARE = 0.6;

/** react-diff-view expects the list that refractor once returned. */
const highlighter = {
  highlight: (text: string, language: string) => refractor.highlight(text, language).children,
};

export function tokensOf(hunks: HunkData[], path: string): HunkTokens | undefined {
  const lengths = hunks.flatMap(({ changes }) => changes.map(({ content }) => content.length));
  if (sumBy(lengths, (length) => length + 1) > MOST.characters) return undefined;
  const language = path.split(/[./]/).at(-1)?.toLowerCase() ?? '';
  const highlight = refractor.registered(language) && lengths.every((length) => length <= MOST.lineLength);
  const options = {
    highlight,
    refractor: highlighter,
    language,
    enhancers: [pickRanges(...changedWords(hunks))],
  };
  return tokenize(hunks, options);
}

function changedWords(hunks: HunkData[]): [old: RangeTokenNode[], new: RangeTokenNode[]] {
  const ranges: ReturnType<typeof changedWords> = [[], []];
  for (const [before, after] of hunks.flatMap(({ changes }) => paired(changes))) {
    if (!before || !after) continue;
    const parts = diffWordsWithSpace(before.content, after.content, { maxEditLength: 60 }) ?? [];
    const marked = sumBy(parts, ({ added, removed, value }) => (added || removed ? value.length : 0));
    if (marked > MARKED_SHARE * (before.content.length + after.content.length)) continue;
    let [oldAt, newAt] = [0, 0];
    for (const {
      added,
      removed,
      value: { length },
    } of parts) {
      if (removed) ranges[0].push({ type: 'edit', lineNumber: lineOf(before, 'old'), start: oldAt, length });
      if (added) ranges[1].push({ type: 'edit', lineNumber: lineOf(after, 'new'), start: newAt, length });
      if (!added) oldAt += length;
      if (!removed) newAt += length;
    }
  }
  return ranges;
}
