/** Reads logs straight out of a ZIP. Nothing is unpacked, so an entry's path never reaches the file system. */
import { openAsBlob } from 'node:fs';
import { stat } from 'node:fs/promises';
import { posix } from 'node:path';
import { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { finished } from 'node:stream/promises';
import { BlobReader, ZipReader, type FileEntry } from '@zip.js/zip.js';
import { groupBy } from 'remeda';
import { messageOf } from '@/lib/errors';
import { phrase } from '@/lib/i18n/translate';
import { BUNDLE_FILES, damagedBundle, parseManifest, UNPACKED_BUNDLE, type Bundle } from './bundle-manifest';
import { inMebibytes, MAX_LINE_BYTES, MAX_LOG_BYTES, MAX_ZIP_ENTRIES } from './limits';
import { currentLogName, isProjectFolderName, looksLikeLog, looksLikeZip, SQLITE_STORE } from './log-names';
import { problemOf } from './parse-log';
import { LogError, type Problem } from './problem';

export interface ZipListing {
  entries: string[];
  /** ZIPs inside it, which are not read. */
  nested: string[];
  sqliteStore?: string;
  bundle?: Bundle;
  problem?: Problem;
}

/** An export's `files` and `media` hold what people attached, under any name. */
const ATTACHMENT = /(?:^|\/)(?:files\/[0-9a-f]{2}\/[^/]+|media|__MACOSX(?:\/.*)?)\/[^/]+$/;

/** The logs of one ZIP are read one after another, so its directory is kept until another ZIP is read. */
let lastOpened: { stamp: string; entries: Promise<Map<string, FileEntry>> } | undefined;

/** Each scan asks for every ZIP's listing again. */
const listings = new Map<string, { stamp: string; listing: ZipListing }>();

export async function listZipLogs(path: string): Promise<ZipListing> {
  const stamp = await stampOf(path);
  const known = listings.get(path);
  if (known?.stamp === stamp) return known.listing;
  const listing = await readListing(path);
  // A file that could not be opened may open next time.
  if (listing.problem?.code !== 'LOG_UNREADABLE') listings.set(path, { stamp, listing });
  return listing;
}

async function stampOf(path: string): Promise<string> {
  const { ino, size, ctimeMs } = await stat(path);
  return `${path}:${ino}:${size}:${ctimeMs}`;
}

async function readListing(path: string): Promise<ZipListing> {
  try {
    const names = [...(await entriesOf(path)).keys()].filter((name) => !ATTACHMENT.test(name));
    if (names.includes(BUNDLE_FILES.manifest)) return await bundleListing(path);
    if (names.some((name) => posix.basename(name) === BUNDLE_FILES.manifest))
      throw new LogError('NOT_A_LOG', UNPACKED_BUNDLE);
    const entries = Object.values(groupBy(names, (name) => `/${posix.dirname(name)}`)).flatMap((siblings) => {
      const inSessionFolder = isProjectFolderName(siblings[0].split('/').at(-3) ?? '');
      const current = currentLogName(siblings.map((name) => posix.basename(name)));
      return siblings.filter((name) =>
        inSessionFolder ? posix.basename(name) === current : looksLikeLog(posix.basename(name)),
      );
    });
    const nested = names.filter((name) => looksLikeZip(posix.basename(name)));
    const problem: Problem | undefined =
      entries.length + nested.length > 0
        ? undefined
        : problemOf(new LogError('NOT_A_LOG', phrase('it holds no dsh session log')));
    return { entries, nested, problem, sqliteStore: names.find((name) => name.endsWith(SQLITE_STORE)) };
  } catch (error) {
    return { entries: [], nested: [], problem: problemOf(error) };
  }
}

/** A bundle is taken whole or not at all, since a part of one could pass for a clean Team. */
async function bundleListing(path: string): Promise<ZipListing> {
  const { manifest, records, contents } = BUNDLE_FILES;
  if (((await entriesOf(path)).get(manifest)?.uncompressedSize ?? 0) > MAX_LINE_BYTES)
    throw damagedBundle(manifest);
  const whole = <T>(name: string, read: (chunks: AsyncIterable<Uint8Array>) => Promise<T>): Promise<T> =>
    openZipLog(path, name)
      .then(read)
      .catch(() => Promise.reject(damagedBundle(name)));
  const bundle = parseManifest(await whole(manifest, text));
  for (const name of [...bundle.logs, ...(bundle.hasRecording ? [records, contents] : [])])
    await whole(name, (chunks) => finished(Readable.from(chunks).resume()));
  return { entries: bundle.logs, nested: [], bundle };
}

export async function openZipLog(path: string, name: string): Promise<AsyncIterable<Uint8Array>> {
  const entry = (await entriesOf(path)).get(name);
  if (!entry) throw new LogError('LOG_UNREADABLE', phrase('it is no longer in the ZIP'));
  if (entry.encrypted)
    throw new LogError('LOG_UNREADABLE', phrase('it has a password; unpack the ZIP and open the folder'));
  if (entry.uncompressedSize > MAX_LOG_BYTES) {
    throw new LogError(
      'LIMIT_EXCEEDED',
      phrase('its content is over the limit of {size}', { size: inMebibytes(MAX_LOG_BYTES) }),
    );
  }
  return contentOf(entry);
}

async function* contentOf(entry: FileEntry): AsyncGenerator<Uint8Array> {
  const { readable, writable } = new TransformStream<Uint8Array, Uint8Array>();
  const content = Readable.fromWeb(readable as Parameters<typeof Readable.fromWeb>[0]);
  const written = entry.getData(writable, { checkSignature: true, useWebWorkers: false });
  written.catch((error: unknown) => content.destroy(new Error(messageOf(error))));
  try {
    yield* content;
    await written;
  } catch (error) {
    throw damagedZip(error);
  }
}

async function entriesOf(path: string): Promise<Map<string, FileEntry>> {
  const stamp = await stampOf(path);
  if (lastOpened?.stamp !== stamp) lastOpened = { stamp, entries: readDirectory(path) };
  return lastOpened.entries.catch((error: unknown) => {
    lastOpened = undefined;
    throw error;
  });
}

async function readDirectory(path: string): Promise<Map<string, FileEntry>> {
  const zip = new ZipReader(new BlobReader(await openAsBlob(path)), { filenameValidation: 'tolerant' });
  const entries = new Map<string, FileEntry>();
  try {
    let count = 0;
    for await (const entry of zip.getEntriesGenerator()) {
      count += 1;
      if (count > MAX_ZIP_ENTRIES)
        throw new LogError(
          'LIMIT_EXCEEDED',
          phrase('it has over {count} entries', { count: MAX_ZIP_ENTRIES }),
        );
      if (!entry.directory) entries.set(entry.filename.replaceAll('\\', '/'), entry);
    }
  } catch (error) {
    throw error instanceof LogError ? error : damagedZip(error);
  }
  return entries;
}

/** zip.js has no error codes. Its English is what scripts are given, and the key to our own Chinese. */
const COMMON_CAUSES = [
  'File format is not recognized',
  'End of central directory not found',
  'Central directory header not found',
  'Local file header not found',
  'Entry data out of bounds',
  'Split zip file',
  'Invalid CRC32',
  'Invalid compressed data',
  'Invalid uncompressed size',
  'Compression method not supported',
] as const;

function damagedZip(error: unknown): LogError {
  const known = COMMON_CAUSES.find((cause) => cause === messageOf(error));
  return new LogError(
    'LOG_DAMAGED',
    phrase('the ZIP is damaged or incomplete ({cause})', { cause: known ? phrase(known) : messageOf(error) }),
  );
}
