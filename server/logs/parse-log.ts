/** Parses a stream of log bytes, plain or zstd, from wherever the last read stopped. */
import { messageOf } from '@/lib/errors';
import { phrase } from '@/lib/i18n/translate';
import type { SessionEvent, SessionHeader } from '@/lib/session/events';
import { decodeLine, decodeUsedPart } from './decode-line';
import { inMebibytes, MAX_LINE_BYTES, MAX_LOG_BYTES } from './limits';
import { LogError, type Problem } from './problem';
import { NOT_A_LOG, RowParser, type RowPicker, type RowPosition } from './row-parser';
import { LOG_START } from './location';
import { decodeFrame, loadZstd, scanFrame, startsLikeFrame } from './zstd-frames';

const NEWLINE = 0x0a;
/** A header is a few hundred bytes, so a long first line shows at once that this is some other file. */
const MAX_HEADER_BYTES = 1024 * 1024;
/** Events hold on to their rows' text until they are handed over, so a batch is measured in that. */
const BATCH_BYTES = 1024 * 1024;

export interface LogPosition extends RowPosition {
  /** Always the end of a whole frame or line, never a place inside a torn one. */
  offset: number;
  contentBytes: number;
  compressed?: boolean;
}

export interface ParsedLog {
  events: SessionEvent[];
  position: LogPosition;
  /** The bytes end inside a frame or line, which is normal while dsh writes. */
  torn: boolean;
  /** Reading stopped here. `events` holds the valid prefix. */
  problem?: Problem;
}

export interface ParseOptions {
  from?: LogPosition;
  /** Stop after the header if it is a subagent's. Its events matter only once its Team is opened. */
  skipSubagent?: boolean;
  /** Reading stops after the last row that it asks for. */
  picker?: RowPicker;
  headerOnly?: boolean;
  /**
   * Takes the events in batches, and leaves none for the result. It is called at least once if there is a header.
   * Their costly fields are lazy, and hold the log's text, so an event that is to be kept must be copied.
   */
  onEvents?: (events: SessionEvent[], header: SessionHeader) => void;
  /** Sees each stored byte once, up to the position that is reached. */
  onBytes?: (bytes: Uint8Array) => void;
}

export async function parseLog(
  chunks: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
  { from, skipSubagent = false, headerOnly = false, picker, onEvents, onBytes }: ParseOptions = {},
): Promise<ParsedLog> {
  await loadZstd();
  const position: LogPosition = { ...LOG_START, ...from };
  const rows = new RowParser(position, { picker, isLazy: onEvents !== undefined });
  const lastSeq = picker ? [...picker.seqs].reduce((a, b) => Math.max(a, b), 0) : Infinity;
  const isDone = (): boolean =>
    position.nextSeq > lastSeq ||
    (headerOnly && position.header !== undefined) ||
    (skipSubagent && position.header?.parentId !== undefined);

  let handedOverBytes = position.contentBytes;
  function handOverEvents(): void {
    handedOverBytes = position.contentBytes;
    if (onEvents && position.header) onEvents(rows.events.splice(0), position.header);
  }

  function takeFrame(bytes: Buffer, start: number): number | undefined {
    const frame = scanFrame(bytes, start);
    if (!frame) return undefined;
    const content = decodeFrame(bytes.subarray(start, frame.end), frame.maxContentBytes);
    for (let next = 0; next < content.length;) {
      const end = takeLine(content, next, true, frame.hasChecksum && !picker ? decodeUsedPart : decodeLine);
      if (end === undefined) rows.accept(undefined);
      next = end ?? content.length;
    }
    return frame.end;
  }

  function takeLine(bytes: Buffer, start: number, atEnd: boolean, decode = decodeLine): number | undefined {
    let first = start;
    while (bytes[first] === NEWLINE) first += 1;
    const newline = bytes.indexOf(NEWLINE, first);
    const line = bytes.subarray(first, newline < 0 ? bytes.length : newline);
    if (!position.header && line.length > MAX_HEADER_BYTES) throw new LogError('NOT_A_LOG', NOT_A_LOG);
    if (line.length > MAX_LINE_BYTES)
      throw new LogError(
        'LIMIT_EXCEEDED',
        phrase('a line is over the limit of {size}', { size: inMebibytes(MAX_LINE_BYTES) }),
      );
    if (newline < 0 && !atEnd) return undefined;
    const row = decode(line);
    // No part of a JSON object parses, so a last line that does is whole, with or without its newline.
    if (newline < 0 && typeof row !== 'object') return undefined;
    position.lineBreaks += first - start;
    rows.accept(row);
    if (newline >= 0) position.lineBreaks += 1;
    const end = newline < 0 ? bytes.length : newline + 1;
    position.contentBytes += end - start;
    if (position.contentBytes > MAX_LOG_BYTES)
      throw new LogError(
        'LIMIT_EXCEEDED',
        phrase('its content is over the limit of {size}', { size: inMebibytes(MAX_LOG_BYTES) }),
      );
    return end;
  }

  /** Takes every whole frame or line, and returns the rest. */
  function take(bytes: Buffer, atEnd: boolean): Buffer {
    let start = 0;
    while (start < bytes.length && !isDone()) {
      if (position.offset === 0) position.compressed = startsLikeFrame(bytes, 0);
      const end = position.compressed ? takeFrame(bytes, start) : takeLine(bytes, start, atEnd);
      if (end === undefined) break;
      position.offset += end - start;
      start = end;
      if (position.contentBytes - handedOverBytes >= BATCH_BYTES) handOverEvents();
    }
    onBytes?.(bytes.subarray(0, start));
    return bytes.subarray(start);
  }

  try {
    let pending: Uint8Array[] = [];
    let pendingBytes = 0;
    let retryAt = 0;
    for await (const chunk of chunks) {
      pending.push(chunk);
      pendingBytes += chunk.length;
      if (pendingBytes < retryAt) continue;
      const rest = take(Buffer.concat(pending), false);
      if (isDone()) break;
      pending = [rest];
      pendingBytes = rest.length;
      // Waiting for twice as much keeps a long frame or line linear to read.
      retryAt = 2 * rest.length;
    }
    const torn = !isDone() && take(Buffer.concat(pending), true).length > 0 && !isDone();
    handOverEvents();
    return { events: rows.events, position, torn };
  } catch (error) {
    handOverEvents();
    return { events: rows.events, position, torn: false, problem: problemOf(error) };
  }
}

export function problemOf(error: unknown): Problem {
  return error instanceof LogError
    ? { code: error.code, cause: error.message, phrase: error.phrase }
    : { code: 'LOG_UNREADABLE', cause: messageOf(error) };
}
