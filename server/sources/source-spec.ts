/** What a PATH is: a dsh home or a part of one, where dsh may be writing, or a copy of some logs. */
import { existsSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { basename, dirname, join, resolve, sep } from 'node:path';
import { UsageError } from '@/lib/errors';
import { isProjectFolderName, looksLikeLog, looksLikeZip } from '@/server/logs/log-names';

export interface SourceSpec {
  /** The path as it is named to a person. */
  name: string;
  /** The file or folder that is searched for logs. */
  root: string;
  /** The dsh home that holds these logs. Its bridges may act on them, unless it was dropped. */
  home?: string;
  /** The part of `root` that was asked for. The rest is searched only for its subagents. */
  focus?: string;
  /** Dropped on the Teams page. Such logs never change, and never stand in for the ones that were served. */
  dropped?: boolean;
}

export function specOfHome(home: string): SourceSpec {
  return { name: home, root: join(home, 'sessions'), home };
}

export async function specOfPath(given: string): Promise<SourceSpec> {
  const path = resolve(given);
  if (!existsSync(path)) {
    throw new UsageError(
      `${path} does not exist. Name a dsh home, a sessions folder, a session log, an exported ZIP or a review bundle.`,
    );
  }
  // A file, or a folder that cannot be listed. The search says which, and the other paths still open.
  const names = await readdir(path).catch(() => undefined);
  if (!names) return { name: path, root: path };

  const holdsFiles = names.some((name) => looksLikeLog(name) || looksLikeZip(name));
  const isHome = names.includes('profiles') || names.includes('sessions') || names.length === 0;
  // People do leave an export in their home, so a folder with both of dsh's own is one regardless.
  if (isHome && (!holdsFiles || (names.includes('profiles') && names.includes('sessions'))))
    return specOfHome(path);

  if (!isProjectFolderName(basename(path)) && !isProjectFolderName(basename(dirname(path)))) {
    return { name: path, root: path, home: homeAbove(path) };
  }
  // A part of a sessions folder. A session's teammates, and the store that makes it stale, lie outside it.
  const root = isProjectFolderName(basename(path)) ? dirname(path) : dirname(dirname(path));
  return basename(root) === 'sessions'
    ? { name: path, root, focus: path, home: homeAbove(root) }
    : { name: path, root: path };
}

function homeAbove(sessionsFolder: string): string | undefined {
  const home = dirname(sessionsFolder);
  return basename(sessionsFolder) === 'sessions' && existsSync(join(home, 'profiles')) ? home : undefined;
}

export function isWithin(path: string, folder: string): boolean {
  return path === folder || path.startsWith(folder + sep) || path.startsWith(`${folder}/`);
}
