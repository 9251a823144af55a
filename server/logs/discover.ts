/**
 * Finds the logs under a path, by name alone. Their content says whose they are. It runs on the reader's thread,
 * where synchronous calls cost a fraction of asynchronous ones.
 */
import {
  closeSync,
  existsSync,
  openSync,
  readdirSync,
  readSync,
  realpathSync,
  statSync,
  type Dirent,
  type Stats,
} from 'node:fs';
import { basename, dirname, join, sep } from 'node:path';
import { codeOf } from '@/lib/errors';
import { causeOf, phrase, worded, WordedError } from '@/lib/i18n/translate';
import type { Warning } from '@/lib/team/model';
import { BUNDLE_FILES, UNPACKED_BUNDLE } from './bundle-manifest';
import { MAX_FOLDER_DEPTH } from './limits';
import { currentLogName, isProjectFolderName, looksLikeLog, looksLikeZip, SQLITE_STORE } from './log-names';
import { pacer } from './pace';
import type { FoundLog } from './location';
import { listZipLogs } from './zip';

export interface Discovery {
  logs: FoundLog[];
  /** Every folder that was listed. */
  folders: string[];
  /** Once dsh has imported a session into this database, it no longer writes that session's log file. */
  sqliteStore?: string;
  warnings: Warning[];
}

export interface DiscoverOptions {
  /** Also take ZIPs and renamed logs: the path itself, or directly in it. In a dsh home only dsh's names count. */
  looseFiles: boolean;
  /** What to call the path in messages, if it is a temporary copy of another. */
  displayName?: string;
}

const ZIP_MAGIC = 'PK';
/** Beside an export's log, these hold what people attached. */
const ATTACHMENT_FOLDERS = new Set(['files', 'media']);
const SKIPPED_FOLDERS = new Set(['node_modules', '__MACOSX', '.git', '.segments']);

export async function discoverLogs(
  path: string,
  { looseFiles, displayName }: DiscoverOptions,
): Promise<Discovery> {
  const found: Discovery = { logs: [], folders: [], warnings: [] };

  const visited = new Set<string>();
  const pace = pacer();
  const nameOf = (inner: string): string =>
    displayName === undefined ? inner : displayName + inner.slice(path.length).replaceAll(sep, '/');

  async function visitFolder(folder: string, depth: number): Promise<void> {
    await pace();
    const entries = readdirSync(folder, { withFileTypes: true });
    if (entries.some(({ name }) => name === BUNDLE_FILES.manifest)) throw new WordedError(UNPACKED_BUNDLE);
    found.folders.push(folder);
    const current = currentLogName(entries.map((entry) => entry.name));
    if (current) await attempt(join(folder, current), (file) => addFile(folder, file));
    // Outside a session's folder, logs that lie side by side may be of different sessions, which only their headers tell.
    const takesLoose = looseFiles && depth === 0 && !isProjectFolderName(basename(dirname(folder)));
    for (const entry of entries) {
      const { name } = entry;
      const isLoose = takesLoose && name !== current && (looksLikeZip(name) || looksLikeLog(name));
      if (entry.isFile() && !isLoose) continue;
      await attempt(join(folder, name), async (child) => {
        if (name === dirname(SQLITE_STORE) && existsSync(join(folder, SQLITE_STORE)))
          found.sqliteStore = nameOf(join(folder, SQLITE_STORE));
        if (isFolder(entry, child)) {
          if (!SKIPPED_FOLDERS.has(name) && !(current && ATTACHMENT_FOLDERS.has(name)))
            await visitSubfolder(child, entry, depth + 1);
        } else if (isLoose) await visitFile(child);
      });
    }
  }

  async function visitSubfolder(folder: string, entry: Dirent, depth: number): Promise<void> {
    if (entry.isSymbolicLink()) {
      // A link can lead back up the tree, or to where another link has led.
      const [target, parent] = [realpathSync(folder), realpathSync(dirname(folder))];
      if (visited.has(target) || (parent + sep).startsWith(target + sep)) return;
      visited.add(target);
    }
    if (depth <= MAX_FOLDER_DEPTH) return visitFolder(folder, depth);
    if (found.warnings.some(({ code }) => code === 'LIMIT_EXCEEDED')) return;
    const words = worded(
      '{path} is over {depth} folders deep, so it was not searched. Name a folder nearer to the logs.',
      { path: nameOf(folder), depth: MAX_FOLDER_DEPTH },
    );
    found.warnings.push({ code: 'LIMIT_EXCEEDED', ...words, path: nameOf(folder) });
  }

  async function visitFile(file: string): Promise<void> {
    const stats = statSync(file);
    if (!stats.isFile() || !isZip(file)) return addFile(file, file);
    const { entries, nested, sqliteStore, bundle, problem } = await listZipLogs(file);
    const shown = nameOf(file);
    for (const entry of entries) {
      const location = { kind: 'zip', path: file, entry } as const;
      found.logs.push({
        key: `${file}/${entry}`,
        path: `${shown}/${entry}`,
        location,
        bundle,
        ...stampOf(stats),
      });
    }
    if (sqliteStore) found.sqliteStore = `${shown}/${sqliteStore}`;
    for (const inner of nested) {
      const words = worded(
        '{path} holds another ZIP, {inner}, which is not read. Unpack the outer one, and open that.',
        { path: shown, inner },
      );
      found.warnings.push({ code: 'NOT_A_LOG', ...words, path: shown });
    }
    if (!problem) return;
    const words = worded('{path} cannot be read: {cause}. Nothing from it is shown.', {
      path: shown,
      cause: problem.phrase ?? problem.cause,
    });
    found.warnings.push({ code: problem.code, ...words, path: shown });
  }

  function addFile(key: string, file: string): void {
    const stats = statSync(file);
    // Opening a pipe or a device would never return.
    if (!stats.isFile()) throw new WordedError(phrase('it is not a regular file'));
    found.logs.push({
      key,
      path: nameOf(file),
      location: { kind: 'file', path: file, ...(displayName !== undefined && { temporary: true }) },
      ...stampOf(stats),
    });
  }

  async function attempt(target: string, visit: (target: string) => Promise<void> | void): Promise<void> {
    try {
      await visit(target);
    } catch (error) {
      // dsh creates `sessions` only with its first log, and files come and go while we list them.
      if (codeOf(error) === 'ENOENT') return;
      const words = worded(
        '{path} cannot be read ({cause}). Any logs there are left out, and the rest is shown.',
        { path: nameOf(target), cause: causeOf(error) },
      );
      found.warnings.push({ code: 'PATH_UNREADABLE', ...words, path: nameOf(target) });
    }
  }

  await attempt(path, async () => {
    if (statSync(path).isDirectory()) await visitFolder(path, 0);
    else if (looseFiles) await visitFile(path);
  });
  return found;
}

function stampOf({ ino, size, mtimeMs, ctimeMs }: Stats): Pick<FoundLog, 'stamp' | 'modifiedAt'> {
  return { stamp: `${ino}:${size}:${ctimeMs}`, modifiedAt: mtimeMs };
}

function isFolder(entry: Dirent, path: string): boolean {
  return (entry.isSymbolicLink() ? statSync(path) : entry).isDirectory();
}

function isZip(path: string): boolean {
  const start = Buffer.alloc(ZIP_MAGIC.length);
  const file = openSync(path, 'r');
  try {
    readSync(file, start);
  } finally {
    closeSync(file);
  }
  return start.toString('latin1') === ZIP_MAGIC;
}
