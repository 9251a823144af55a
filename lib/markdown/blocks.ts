/**
 * Finds the layout of a brief or a message. Much of that text is paths, globs and diffs, from which a CommonMark
 * parser would drop characters, so here every line keeps its own, and only the lines of a closed fence go.
 */

export interface Line {
  /** The indentation, and any list, heading or quote marker with the spaces after it. */
  lead: string;
  text: string;
  kind: 'plain' | 'heading' | 'quote';
}

export type Block =
  | { kind: 'lines' | 'bullets' | 'numbers'; lines: Line[] }
  | { kind: 'table'; rows: string[] }
  | { kind: 'fence'; info: string; rows: string[] };

const LEAD = /^[ \t]*(?:(?:(?<bullet>[-+*•])|(?<number>\d{1,9}[.)])|(?<heading>#{1,6})|(?<quote>>+))[ \t]+)?/;
const FENCE = /^[ \t]*(?<mark>`{3,}|~~~(?!~))[ \t]*(?![ \t])(?<info>[^`]*)$/;
const TABLE_ROW = /^[ \t]*\|.*\|[ \t]*$/;

export function blocksOf(text: string): Block[] {
  const rows = text.split(/\r\n?|\n/);
  const fences = rows.map((row) => FENCE.exec(row)?.groups);
  /** Each is looked for once, so that many open fences do not take quadratic time. */
  const neverClosed = new Set<string>();
  function closingOf(start: number): number | undefined {
    const mark = fences[start]?.mark;
    if (mark === undefined || neverClosed.has(mark)) return undefined;
    for (let end = start + 1; end < rows.length; end += 1)
      if (fences[end]?.info === '' && fences[end]?.mark?.startsWith(mark)) return end;
    neverClosed.add(mark);
    return undefined;
  }

  const blocks: Block[] = [];
  for (let index = 0; index < rows.length; index += 1) {
    const end = closingOf(index);
    if (end === undefined) {
      addRow(blocks, rows[index] ?? '');
      continue;
    }
    // An empty fence would show as nothing.
    if (end === index + 1) for (const row of rows.slice(index, end + 1)) addRow(blocks, row);
    else blocks.push({ kind: 'fence', info: fences[index]?.info ?? '', rows: rows.slice(index + 1, end) });
    index = end;
  }
  return blocks;
}

function addRow(blocks: Block[], row: string): void {
  const last = blocks.at(-1);
  if (TABLE_ROW.test(row)) {
    if (last?.kind === 'table') last.rows.push(row);
    else blocks.push({ kind: 'table', rows: [row] });
    return;
  }
  const match = LEAD.exec(row);
  const lead = match?.[0] ?? '';
  const { bullet, number, heading, quote } = match?.groups ?? {};
  const line: Line = {
    lead,
    text: row.slice(lead.length),
    kind: heading ? 'heading' : quote ? 'quote' : 'plain',
  };
  const kind = bullet ? 'bullets' : number ? 'numbers' : 'lines';
  if (last?.kind === kind) last.lines.push(line);
  else blocks.push({ kind, lines: [line] });
}
