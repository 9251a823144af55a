/** Reads files as git would store them, and never follows a link out of the folder. */
import { createHash } from 'node:crypto';
import { constants } from 'node:fs';
import { lstat, readFile, readlink, realpath } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { RECORDING_LIMITS, type FileVersion } from '@/lib/recording';

export interface ReadFile {
  /** Missing if there is no such file. */
  version?: FileVersion;
  content?: Buffer;
  /** When it, or its name, last changed. */
  changedAt?: number;
}

/** These take the place of a mode, for what git's index does not hold for us. */
const LARGE = 'large';
export const UNREADABLE = 'lost';
export const REPOSITORY = 'repository';

export const isOrdinary = (version: FileVersion): boolean => /^\d/.test(version);

/** Node has four threads for files, and dsh needs some of them. */
const AT_ONCE = 3;
const LOOKED_UP_AT_ONCE = 64;
const { O_RDONLY, O_NOFOLLOW = 0, O_NONBLOCK = 0 } = constants;

export function idOf(content: Buffer): string {
  return createHash('sha1').update(`blob ${content.length}\0`).update(content).digest('hex');
}

export function isBinary(content: Buffer): boolean {
  return content.subarray(0, 8000).includes(0);
}

/** `folder` is a real path. */
export async function readFiles(
  folder: string,
  paths: Iterable<string>,
  use: (path: string, file: ReadFile) => unknown,
): Promise<void> {
  const plainFolders = new Map<string, Promise<boolean>>();
  function isPlain(parent: string): Promise<boolean> {
    const known = plainFolders.get(parent) ?? realpath(parent).then((real) => real === parent);
    plainFolders.set(parent, known);
    return known;
  }
  async function read(path: string): Promise<ReadFile> {
    try {
      return (await isPlain(dirname(join(folder, path)))) ? await readOne(join(folder, path)) : {};
    } catch (error) {
      const isGone = /^(?:ENOENT|ENOTDIR|ELOOP)$/.test((error as NodeJS.ErrnoException).code ?? '');
      // A name that is not UTF-8 cannot be opened by the text that we have for it.
      return isGone && !path.includes('\uFFFD') ? {} : { version: `${UNREADABLE}:` };
    }
  }
  const waiting = [...paths];
  async function work(): Promise<void> {
    for (let path; (path = waiting.pop()) !== undefined;) await use(path, await read(path));
  }
  await Promise.all(Array.from({ length: AT_ONCE }, work));
}

/** Leaves out whatever is too large to read, or is no file. */
export async function smallFilesAmong(folder: string, paths: string[]): Promise<string[]> {
  const small: string[] = [];
  for (let at = 0; at < paths.length; at += LOOKED_UP_AT_ONCE) {
    const some = paths.slice(at, at + LOOKED_UP_AT_ONCE);
    const stats = await Promise.all(some.map((path) => lstat(join(folder, path)).catch(() => undefined)));
    small.push(
      ...some.filter((_, place) => stats[place]?.isFile() && stats[place].size <= RECORDING_LIMITS.fileBytes),
    );
  }
  return small;
}

async function readOne(path: string): Promise<ReadFile> {
  const stats = await lstat(path);
  if (stats.isSymbolicLink()) return withMode('120000', await readlink(path, 'buffer'));
  if (!stats.isFile()) return {};
  if (stats.size > RECORDING_LIMITS.fileBytes) return { version: `${LARGE}:${stats.size}-${stats.mtimeMs}` };
  const content = await readFile(path, { flag: O_RDONLY | O_NOFOLLOW | O_NONBLOCK });
  return { ...withMode(stats.mode & 0o100 ? '100755' : '100644', content), changedAt: stats.ctimeMs };
}

function withMode(mode: string, content: Buffer): ReadFile {
  return { version: `${mode}:${idOf(content)}`, content };
}
