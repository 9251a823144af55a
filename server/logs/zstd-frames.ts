/**
 * dsh appends one zstd frame per batch. Decoders do not say where a frame ends, and accept one that is cut
 * short, so the boundaries are found here from the frame and block headers (RFC 8878).
 */
import { decompress, init } from '@bokuweb/zstd-wasm';
import { once } from 'remeda';
import { messageOf } from '@/lib/errors';
import { phrase, type Phrase } from '@/lib/i18n/translate';
import { inMebibytes, MAX_FRAME_BYTES } from './limits';
import { LogError } from './problem';

export const ZSTD_MAGIC = Buffer.from([0x28, 0xb5, 0x2f, 0xfd]);
const MAX_BLOCK_BYTES = 128 * 1024;
const BLOCK_HEADER_BYTES = 3;
const BLOCK = { raw: 0, repeated: 1, compressed: 2 };
const DESTINATION_TOO_SMALL = /code -70$/;

export interface Frame {
  end: number;
  /** The most that it can decompress to. */
  maxContentBytes: number;
  hasChecksum: boolean;
}

export const loadZstd: () => Promise<void> = once(init);

/** True too for the first bytes of a signature that is still being written. */
export function startsLikeFrame(bytes: Buffer, start: number): boolean {
  return ZSTD_MAGIC.every((byte, at) => (bytes[start + at] ?? byte) === byte);
}

/** Measures the frame at `start`. Returns nothing while it is incomplete. */
export function scanFrame(bytes: Buffer, start: number): Frame | undefined {
  if (!startsLikeFrame(bytes, start)) throw damaged(phrase('a compressed frame has no zstd signature'));
  const descriptor = bytes[start + ZSTD_MAGIC.length];
  if (descriptor === undefined) return undefined;
  if (descriptor & 0b1000) throw damaged(phrase('a compressed frame has an invalid header'));

  const singleSegment = (descriptor & 0b10_0000) !== 0;
  const sizeFlag = descriptor >> 6;
  const sizeBytes = sizeFlag === 0 ? Number(singleSegment) : 2 ** sizeFlag;
  const dictionaryBytes = (1 << (descriptor & 0b11)) >> 1;
  let position = start + ZSTD_MAGIC.length + 1 + Number(!singleSegment) + dictionaryBytes + sizeBytes;
  if (position > bytes.length) return undefined;
  // The decoder allocates whatever size a frame declares, so a false one must not reach it.
  if (sizeBytes >= 4) {
    const declared = sizeBytes === 4 ? bytes.readUInt32LE(position - 4) : bytes.readBigUInt64LE(position - 8);
    if (declared > MAX_FRAME_BYTES) throw tooLarge();
  }

  let maxContentBytes = 0;
  let knownContentBytes = 0;
  for (let last = false; !last;) {
    if (position + BLOCK_HEADER_BYTES > bytes.length) return undefined;
    const header = bytes.readUIntLE(position, BLOCK_HEADER_BYTES);
    const type = (header >> 1) & 0b11;
    const size = header >> 3;
    if (type > BLOCK.compressed || size > MAX_BLOCK_BYTES)
      throw damaged(phrase('a compressed frame has an invalid block'));
    last = (header & 1) === 1;
    position += BLOCK_HEADER_BYTES + (type === BLOCK.repeated ? 1 : size);
    maxContentBytes += type === BLOCK.compressed ? MAX_BLOCK_BYTES : size;
    if (type !== BLOCK.compressed) knownContentBytes += size;
    if (Math.max(knownContentBytes, position - start) > MAX_FRAME_BYTES) throw tooLarge();
  }
  const hasChecksum = (descriptor & 0b100) !== 0;
  const end = position + (hasChecksum ? 4 : 0);
  return end <= bytes.length ? { end, maxContentBytes, hasChecksum } : undefined;
}

export function decodeFrame(bytes: Buffer, maxContentBytes: number): Buffer {
  try {
    const content = decompress(bytes, { defaultHeapSize: Math.min(maxContentBytes, MAX_FRAME_BYTES) });
    return Buffer.from(content.buffer, content.byteOffset, content.length);
  } catch (error) {
    if (maxContentBytes > MAX_FRAME_BYTES && DESTINATION_TOO_SMALL.test(messageOf(error))) throw tooLarge();
    throw damaged(phrase('a compressed frame fails its checksum or cannot be decompressed'));
  }
}

function damaged(how: Phrase): LogError {
  return new LogError('LOG_DAMAGED', how);
}

function tooLarge(): LogError {
  return new LogError(
    'LIMIT_EXCEEDED',
    phrase('a frame is over the limit of {size}', { size: inMebibytes(MAX_FRAME_BYTES) }),
  );
}
