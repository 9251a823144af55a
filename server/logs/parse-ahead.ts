/**
 * Shares a long log between two threads, in batches of whole frames. A batch that is parsed out of turn judges
 * nothing: if anything is wrong with it, it is parsed again in its turn, which meets the problem and names it.
 */
import * as z from 'zod';
import type { SessionHeader } from '@/lib/session/events';
import { decodeLine } from './decode-line';
import { pacer } from './pace';
import { parseLog, type ParsedBatch } from './parse-log';
import { decodeFrame, loadZstd, scanFrame } from './zstd-frames';

export interface ParseHelper {
  /** False while it is starting, and once it has failed. */
  isReady: () => boolean;
  parseBatch: typeof parseBatch;
  stop: () => void;
}

/** Returns a helper for this many stored bytes, if they are worth one and one is free. */
export type HelperSource = (storedBytes: number) => ParseHelper | undefined;

type Read = (offset: number, length: number) => Buffer;

const BATCH_BYTES = 128 * 1024;
/** Enough for dsh's largest batches of events. From a frame that is larger on, the parser works alone. */
const LONG_BATCH_BYTES = 4 * 1024 * 1024;
const MAX_BATCH_CONTENT_BYTES = 64 * 1024 * 1024;
/** The helper gets no new work while this thread parses, so it needs some in hand. */
const HELPER_BACKLOG = 3;
const MAX_BATCHES_AHEAD = 8;

const numberedRow = z.union([
  z.object({ seq: z.int() }).transform(({ seq }) => seq),
  z.object({ seq0: z.int() }).transform(({ seq0 }) => seq0),
]);

export async function parseBatch(bytes: Uint8Array, header: SessionHeader): Promise<ParsedBatch | undefined> {
  await loadZstd();
  const firstSeq = firstSeqIn(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length));
  if (firstSeq === undefined) return undefined;
  const from = { header, nextSeq: firstSeq, offset: 0, contentBytes: 0, lineBreaks: 0, lastEventAt: 0 };
  const { events, position, problem } = await parseLog([bytes], { from });
  return problem ? undefined : { events, firstSeq, covered: position };
}

function firstSeqIn(bytes: Buffer): number | undefined {
  const frame = scanFrame(bytes, 0);
  const content = frame && decodeFrame(bytes.subarray(0, frame.end), frame.maxContentBytes);
  return content && numberedRow.safeParse(decodeLine(content.subarray(0, content.indexOf('\n')))).data;
}

/** Yields batches from `start` on, each once it is in `parsed` under its offset. Returns where it stopped. */
export async function* parseAhead(
  read: Read,
  start: { offset: number; header: SessionHeader },
  helper: ParseHelper,
  parsed: Map<number, ParsedBatch | undefined>,
): AsyncGenerator<Uint8Array, number> {
  const batches = batchesFrom(read, start.offset);
  const begun: { bytes: Buffer; done: Promise<unknown> }[] = [];
  let [yielded, reached, backlog] = [start.offset, start.offset, 0];

  function beginNext(parser: Pick<ParseHelper, 'parseBatch'>): Promise<unknown> | undefined {
    const { value: bytes } = begun.length < MAX_BATCHES_AHEAD ? batches.next() : {};
    if (!bytes) return undefined;
    const offset = reached;
    reached += bytes.length;
    const done = parser
      .parseBatch(bytes, start.header)
      .catch(() => undefined)
      .then((batch) => parsed.set(offset, batch));
    begun.push({ bytes, done });
    return done;
  }

  const pace = pacer();
  for (;;) {
    await pace();
    while (helper.isReady() && backlog < HELPER_BACKLOG && beginNext(helper)?.finally(() => (backlog -= 1)))
      backlog += 1;
    const [first] = begun;
    if (first && parsed.has(yielded)) {
      yield first.bytes;
      parsed.delete(yielded);
      yielded += first.bytes.length;
      begun.shift();
      continue;
    }
    const work = beginNext({ parseBatch }) ?? first?.done;
    if (!work) return yielded;
    await work;
  }
}

function* batchesFrom(read: Read, start: number): Generator<Buffer, undefined> {
  for (let offset = start; ;) {
    const batch = leadingFrames(read(offset, BATCH_BYTES)) ?? leadingFrames(read(offset, LONG_BATCH_BYTES));
    if (!batch) return;
    yield batch;
    offset += batch.length;
  }
}

function leadingFrames(bytes: Buffer): Buffer | undefined {
  let end = 0;
  try {
    let room = MAX_BATCH_CONTENT_BYTES;
    for (let frame = scanFrame(bytes, 0); frame; frame = scanFrame(bytes, frame.end)) {
      room -= frame.maxContentBytes;
      if (room < 0) break;
      end = frame.end;
    }
  } catch {
    // The parser will come to the same place, and say what is wrong.
  }
  return end > 0 ? bytes.subarray(0, end) : undefined;
}
