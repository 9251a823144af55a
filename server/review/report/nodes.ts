/** The nodes that a report is built from. Text from logs goes only into their values, which are escaped on output. */
import type { BlockContent, Heading, PhrasingContent, TableRow } from 'mdast';
import { printable, printableLines } from '@/server/printable';

export type Inline = string | PhrasingContent | undefined | false | Inline[];

/** A section that a pull request shows closed, and paper shows open. */
interface Fold {
  type: 'fold';
  summary: string;
  children: BlockContent[];
}

export type Block = BlockContent | Fold;

/** A line break stays in the text, and each format writes it in its own way. */
function inlines(content: Inline, clean = printableLines): PhrasingContent[] {
  if (!content) return [];
  if (Array.isArray(content)) return content.flatMap((part) => inlines(part, clean));
  return [typeof content === 'string' ? { type: 'text', value: clean(content) } : content];
}

export function code(value: string): PhrasingContent {
  return { type: 'inlineCode', value: printable(value) || ' ' };
}

/** `tone` is a class in the HTML. The word itself says the same. */
export function strong(content: Inline, tone = ''): PhrasingContent {
  return {
    type: 'strong',
    children: inlines(content),
    data: { hProperties: { className: tone ? [tone] : undefined } },
  };
}

export function heading(depth: Heading['depth'], content: Inline): BlockContent {
  return { type: 'heading', depth, children: inlines(content, printable) };
}

export function paragraph(content: Inline): BlockContent {
  return { type: 'paragraph', children: inlines(content) };
}

export function list(items: Inline[]): BlockContent {
  const children = items
    .filter(Boolean)
    .map((item) => ({ type: 'listItem' as const, spread: false, children: [paragraph(item)] }));
  return { type: 'list', spread: false, children };
}

export function codeBlock(lines: string[], lang: 'diff' | 'text'): BlockContent {
  return {
    type: 'code',
    lang,
    value: lines.map((line) => printableLines(line).replaceAll('\n', ' ')).join('\n'),
  };
}

/** A table under a heading of its own, or nothing if it would have no rows. */
export function table(
  depth: Heading['depth'],
  title: string,
  columns: string[],
  rows: Inline[][],
): BlockContent[] {
  const row = (cells: Inline[]): TableRow => ({
    type: 'tableRow',
    children: cells.map((cell) => ({ type: 'tableCell', children: inlines(cell) })),
  });
  return rows.length === 0
    ? []
    : [heading(depth, title), { type: 'table', children: [columns, ...rows].map(row) }];
}
