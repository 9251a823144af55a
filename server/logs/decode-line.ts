/** A line of a log as JSON. */
// This has zod compile the schemas below, which nearly every long row meets.
import 'zod/compile';
import * as z from 'zod';

const utf8 = new TextDecoder('utf-8', { fatal: true });

/** The JSON value of a line, null for a blank line, and nothing for a line that is neither. */
export function decodeLine(line: Buffer): unknown {
  try {
    return JSON.parse(utf8.decode(line).trim() || 'null');
  } catch {
    return undefined;
  }
}

const rowWith = (data: z.ZodRawShape): z.ZodType =>
  z.object({ seq: z.int(), time: z.number(), data: z.object({ message: z.object(), ...data }) });

/**
 * Most of a long log is of no use to us: a reply's reasoning and its stream of chunks, and a file that was read,
 * as text and line by line. Each array ends its row. Each mark has a quote that is not escaped and is followed by a
 * letter, so it cannot be the inside of a string.
 */
const UNUSED = [
  {
    rowStart: '{"type":"assistant/message",',
    textIn: reasoningIn,
    arrayKey: Buffer.from(',"stream":['),
    closing: Buffer.from('}}'),
    needed: rowWith({ usage: z.object() }),
  },
  {
    rowStart: '{"type":"tool/result",',
    textIn: fileTextIn,
    arrayKey: Buffer.from(',"lines":['),
    closing: Buffer.from('}}}'),
    needed: rowWith({ meta: z.object({ path: z.string() }) }),
  },
];
const ROW_END = '"surfaceOp":"append"}';

/**
 * The same as `decodeLine`, but it leaves out what no event depends on. It does not see damage in those parts, so
 * it is only for lines that a checksum vouches for.
 */
export function decodeUsedPart(line: Buffer): unknown {
  const rowStart = line.toString('latin1', 0, 32);
  const unused = UNUSED.find((kind) => rowStart.startsWith(kind.rowStart));
  if (!unused || line.toString('latin1', line.length - ROW_END.length) !== ROW_END) return decodeLine(line);

  const { start, end } = unused.textIn(line) ?? { start: 0, end: 0 };
  const arrayAt = line.indexOf(unused.arrayKey, end);
  if (arrayAt < 0 && end === 0) return decodeLine(line);
  const rest = arrayAt < 0 ? [line.subarray(end)] : [line.subarray(end, arrayAt), unused.closing];
  const row = decodeLine(Buffer.concat([line.subarray(0, start), ...rest]));
  return row && (arrayAt < 0 || unused.needed.safeParse(row).success) ? row : decodeLine(line);
}

interface Span {
  start: number;
  end: number;
}

const REASONING = Buffer.from('"content":[{"type":"reasoning","text":"');

function reasoningIn(line: Buffer): Span | undefined {
  return textAfter(line, REASONING);
}

const FILE_VIEW = Buffer.from('"content":[{"type":"text","text":"<path>');
const FILE_START = Buffer.from(String.raw`</path>\n<type>file</type>\n<content>\n`);
const FILE_END = String.raw`\n</content>`;

/** Its path and its end are kept, by which the result is known for a file's. */
function fileTextIn(line: Buffer): Span | undefined {
  const view = textAfter(line, FILE_VIEW);
  if (!view) return undefined;
  const [at, end] = [line.indexOf(FILE_START, view.start), view.end - FILE_END.length];
  const start = at + FILE_START.length;
  const isOnlyBlock = line.toString('latin1', end, view.end + 3) === `${FILE_END}"}]`;
  return at >= 0 && start < end && isOnlyBlock ? { start, end } : undefined;
}

const BLOCK_END = Buffer.from('"}');
const BACKSLASH = 0x5c;
/** A message's first block comes after no more than its ids. */
const MAX_LEAD_BYTES = 1024;

/** From the end of `opening` to the quote that ends its block. */
function textAfter(line: Buffer, opening: Buffer): Span | undefined {
  const at = line.subarray(0, MAX_LEAD_BYTES).indexOf(opening);
  if (at < 0) return undefined;
  const start = at + opening.length;
  for (let end = line.indexOf(BLOCK_END, start); end >= 0; end = line.indexOf(BLOCK_END, end + 1)) {
    let escapes = 0;
    while (line[end - escapes - 1] === BACKSLASH) escapes += 1;
    if (escapes % 2 === 0) return { start, end };
  }
  return undefined;
}
