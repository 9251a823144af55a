/** What a PATH is: a dsh home or a part of one, where dsh may be writing, or a copy of some logs. */
import { existsSync } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { codeOf, messageOf, UsageError } from '@/lib/errors';
import { currentLogName } from '@/server/logs/log-names';

export interface Origin {
  /** The path as it is named to a person. */
  name: string;
  /** The file or folder that is searched for logs. */
  root: string;
  /** The dsh home whose bridges may act on these logs. */
  home?: string;
  /** The one session folder that was asked for. Its teammates' logs lie beside it, so they are searched too. */
  focus?: string;
  /** Dropped on the Teams page. Such logs never change, and never stand in for the ones that were served. */
  dropped?: boolean;
}

export function homeOrigin(home: string): Origin {
  return { name: home, root: join(home, 'sessions'), home };
}

export async function resolveOrigin(given: string): Promise<Origin> {
  const path = resolve(given);
  const names = await namesIn(path);
  if (!names) return { name: path, root: path };
  const holdsLog = currentLogName(names) !== undefined;
  if (!holdsLog && (names.length === 0 || names.includes('sessions') || names.includes('profiles'))) {
    return homeOrigin(path);
  }
  if (holdsLog && isProjectFolder(dirname(path))) {
    const root = dirname(dirname(path));
    // Only dsh's own layout says that the folder two levels up holds nothing but sessions.
    if (basename(root) === 'sessions') return { name: path, root, focus: path, home: homeAbove(root) };
  }
  return { name: path, root: path, home: homeAbove(isProjectFolder(path) ? dirname(path) : path) };
}

/** The names in a folder, or nothing for a file. */
async function namesIn(path: string): Promise<string[] | undefined> {
  try {
    return (await stat(path)).isDirectory() ? await readdir(path) : undefined;
  } catch (error) {
    const cause = codeOf(error) === 'ENOENT' ? 'does not exist' : `cannot be read (${messageOf(error)})`;
    throw new UsageError(
      `${path} ${cause}. Name a dsh home, a sessions folder, a session log or an exported ZIP.`,
    );
  }
}

function isProjectFolder(path: string): boolean {
  return /^(?:--.*--|_no-cwd)$/.test(basename(path));
}

function homeAbove(sessionsFolder: string): string | undefined {
  const home = dirname(sessionsFolder);
  return basename(sessionsFolder) === 'sessions' && existsSync(join(home, 'profiles')) ? home : undefined;
}
