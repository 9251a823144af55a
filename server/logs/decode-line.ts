/** A line of a log as JSON. */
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
 * Half of a long log is two arrays that end their rows, and repeat text in small pieces: a reply token by token,
 * and a file line by line. A key's opening quote follows a comma, so `key` cannot be the inside of a string.
 */
const UNUSED_TAILS = [
  {
    rowStart: '{"type":"assistant/message",',
    key: Buffer.from(',"stream":['),
    closing: '}}',
    needed: rowWith({ usage: z.object() }),
  },
  {
    rowStart: '{"type":"tool/result",',
    key: Buffer.from(',"lines":['),
    closing: '}}}',
    needed: rowWith({ meta: z.object({ path: z.string() }) }),
  },
];
const ROW_END = '"surfaceOp":"append"}';

/**
 * The same as `decodeLine`, but it stops before an unused array once it has all that is needed. It does not see
 * damage inside that array, so it is only for lines that a checksum vouches for.
 */
export function decodeUsedPart(line: Buffer): unknown {
  const start = line.toString('latin1', 0, 32);
  const tail = UNUSED_TAILS.find(({ rowStart }) => start.startsWith(rowStart));
  const keyAt =
    tail && line.toString('latin1', line.length - ROW_END.length) === ROW_END && line.indexOf(tail.key);
  if (!keyAt || keyAt < 0) return decodeLine(line);
  const row = decodeLine(Buffer.concat([line.subarray(0, keyAt), Buffer.from(tail.closing)]));
  return tail.needed.safeParse(row).success ? row : decodeLine(line);
}
