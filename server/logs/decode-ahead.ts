/**
 * Decompresses a long log on a second thread, one batch ahead of the parser. The helper judges nothing: any frame
 * that it leaves undone, the parser decodes itself, and so meets the same problems as without it.
 */
import { pacer } from './pace';
import { decodeFrame, loadZstd, scanFrame, type Frame } from './zstd-frames';

export interface DecodedBatch {
  content: Uint8Array;
  /** Where each frame ends in `content`. */
  ends: number[];
}

export interface DecodeHelper {
  /** Resolves to nothing while the helper is starting, or if it has failed. */
  decode: (bytes: Uint8Array, frames: Frame[]) => Promise<DecodedBatch | undefined>;
  stop: () => void;
}

/** Returns a helper for this many stored bytes, if they are worth one and one is free. */
export type HelperSource = (storedBytes: number) => DecodeHelper | undefined;

const BATCH_BYTES = 128 * 1024;
/** Enough for dsh's largest batches of events. From a frame that is larger on, the parser works alone. */
const LONG_BATCH_BYTES = 4 * 1024 * 1024;
const MAX_BATCH_CONTENT_BYTES = 64 * 1024 * 1024;

/** The helper's side. */
export async function decodeBatch(bytes: Uint8Array, frames: Frame[]): Promise<DecodedBatch> {
  await loadZstd();
  const stored = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const contents = frames.map(({ end, maxContentBytes }, index) =>
    decodeFrame(stored.subarray(frames[index - 1]?.end ?? 0, end), maxContentBytes),
  );
  let length = 0;
  const ends = contents.map((content) => (length += content.length));
  // Its own memory, so that it can be handed over without a copy.
  const content = new Uint8Array(length);
  contents.forEach((part, index) => content.set(part, ends[index - 1] ?? 0));
  return { content, ends };
}

/** Yields whole frames from `start` on, with their content put in `decoded` by offset. Returns where it stopped. */
export async function* decodeAhead(
  read: (offset: number, length: number) => Buffer,
  start: number,
  helper: DecodeHelper,
  decoded: Map<number, Buffer>,
): AsyncGenerator<Uint8Array, number> {
  function ask(
    offset: number,
  ): { bytes: Buffer; frames: Frame[]; answer: Promise<DecodedBatch | undefined> } | undefined {
    for (const length of [BATCH_BYTES, LONG_BATCH_BYTES]) {
      const bytes = read(offset, length);
      const frames = leadingFrames(bytes);
      if (frames.length > 0) return { bytes, frames, answer: helper.decode(bytes, frames) };
    }
    return undefined;
  }

  const pace = pacer();
  let offset = start;
  for (let next = ask(offset); next;) {
    const { bytes, frames, answer } = next;
    const length = frames.at(-1)?.end ?? 0;
    next = ask(offset + length);
    const { content, ends = [] } = (await answer) ?? {};
    const whole = content && Buffer.from(content.buffer, content.byteOffset, content.length);
    decoded.clear();
    for (const [index, end] of ends.entries())
      if (whole)
        decoded.set(offset + (frames[index - 1]?.end ?? 0), whole.subarray(ends[index - 1] ?? 0, end));
    await pace();
    yield bytes.subarray(0, length);
    offset += length;
  }
  return offset;
}

function leadingFrames(bytes: Buffer): Frame[] {
  const frames: Frame[] = [];
  try {
    let room = MAX_BATCH_CONTENT_BYTES;
    for (let frame = scanFrame(bytes, 0); frame; frame = scanFrame(bytes, frame.end)) {
      room -= frame.maxContentBytes;
      if (room < 0) break;
      frames.push(frame);
    }
  } catch {
    // The parser will come to the same place, and say what is wrong.
  }
  return frames;
}
