/**
 * A line of a log as JSON. Most of a long log is two arrays that repeat text in small pieces: a reply token by
 * token, and a file line by line. Nothing here uses them, so they are checked but not built.
 */
import { isUtf8 } from 'node:buffer';

const utf8 = new TextDecoder('utf-8', { fatal: true });

/** A key's opening quote follows a comma, so these cannot be the inside of a string. */
const UNUSED_ARRAYS = [
  { rowStart: '{"type":"assistant/message",', key: Buffer.from(',"stream":[') },
  { rowStart: '{"type":"tool/result",', key: Buffer.from(',"lines":[') },
];
/** A short line gains nothing, and a very long one could exhaust the stack of the regular expression. */
const TRIMMED_BYTES = { least: 512, most: 1024 * 1024 };

const PLAIN = String.raw`[^"\\\x00-\x1f]*`;
const STRING = String.raw`"${PLAIN}(?:\\(?:["\\/bfnrt]|u[\da-fA-F]{4})${PLAIN})*"`;
const SCALAR = String.raw`${STRING}|-?(?:0|[1-9]\d*)(?:\.\d+)?|true|false|null`;

/** Matches only valid JSON. It need not match all of it, because anything else is parsed in full. */
function jsonPattern(depth: number): string {
  if (depth === 0) return `(?:${SCALAR})`;
  const inner = jsonPattern(depth - 1);
  const array = String.raw`\[(?:${inner}(?:,(?!\])|(?=\])))*\]`;
  const object = String.raw`\{(?:${STRING}:${inner}(?:,(?!\})|(?=\})))*\}`;
  return `(?:${SCALAR}|${array}|${object})`;
}
const JSON_VALUE = new RegExp(jsonPattern(4), 'y');

/** The JSON value of a line, null for a blank line, and nothing for a line that is neither. */
export function decodeLine(line: Buffer): unknown {
  try {
    return JSON.parse(utf8.decode(line).trim() || 'null');
  } catch {
    return undefined;
  }
}

/** The same as `decodeLine`, except that an unused array may come back empty. */
export function decodeTrimmedLine(line: Buffer): unknown {
  return decodeLine(withoutUnusedArray(line));
}

function withoutUnusedArray(line: Buffer): Buffer {
  if (line.length < TRIMMED_BYTES.least || line.length > TRIMMED_BYTES.most) return line;
  const head = line.toString('latin1', 0, 32);
  const key = UNUSED_ARRAYS.find(({ rowStart }) => head.startsWith(rowStart))?.key;
  const keyAt = key ? line.indexOf(key) : -1;
  if (!key || keyAt < 0) return line;

  const opening = keyAt + key.length - 1;
  JSON_VALUE.lastIndex = 0;
  // As Latin-1, each byte is one character, and decoding is a mere copy.
  if (!JSON_VALUE.test(line.toString('latin1', opening))) return line;
  const closing = opening + JSON_VALUE.lastIndex - 1;
  if (!isUtf8(line.subarray(opening, closing))) return line;
  return Buffer.concat([line.subarray(0, opening + 1), line.subarray(closing)]);
}
