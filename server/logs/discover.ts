/** Finds the logs under a path, by name alone. Their content says whose they are. */
import { existsSync, type Dirent, type Stats } from 'node:fs';
import { open, readdir, realpath, stat } from 'node:fs/promises';
import { basename, dirname, join, sep } from 'node:path';
import { codeOf, messageOf } from '@/lib/errors';
import type { Warning } from '@/lib/team/model';
import { MAX_FOLDER_DEPTH } from './limits';
import { currentLogName, isProjectFolderName, looksLikeLog, looksLikeZip, SQLITE_STORE } from './log-names';
import type { LogReader } from './reader';
import type { FoundLog } from './source';

export interface Discovery {
  logs: FoundLog[];
  /** Every folder that was listed. */
  folders: string[];
  /** Once dsh has imported a session into this database, it no longer writes that session's log file. */
  sqliteStore?: string;
  warnings: Warning[];
}

export interface DiscoverOptions {
  reader: LogReader;
  /** Also take ZIPs and renamed logs: the path itself, or directly in it. In a dsh home only dsh's names count. */
  looseFiles: boolean;
  /** What to call the path in messages, if it is a file that is stored under another name. */
  displayName?: string;
}

const ZIP_MAGIC = 'PK';
/** Beside an export's log, these hold what people attached. */
const ATTACHMENT_FOLDERS = new Set(['files', 'media']);
const SKIPPED_FOLDERS = new Set(['node_modules', '__MACOSX', '.git', '.segments']);

export async function discoverLogs(
  path: string,
  { reader, looseFiles, displayName }: DiscoverOptions,
): Promise<Discovery> {
  const found: Discovery = { logs: [], folders: [], warnings: [] };

  const visited = new Set<string>();

  async function visitFolder(folder: string, depth: number): Promise<void> {
    const entries = await readdir(folder, { withFileTypes: true });
    found.folders.push(folder);
    const current = currentLogName(entries.map((entry) => entry.name));
    if (current) await attempt(join(folder, current), (file) => addFile(folder, file));
    // Outside a session's folder, logs that lie side by side may be of different sessions, which only their headers tell.
    const takesLoose = looseFiles && depth === 0 && !isProjectFolderName(basename(dirname(folder)));
    await Promise.all(
      entries.map((entry) =>
        attempt(join(folder, entry.name), async (child) => {
          const { name } = entry;
          if (name === dirname(SQLITE_STORE) && existsSync(join(folder, SQLITE_STORE)))
            found.sqliteStore = join(folder, SQLITE_STORE);
          if (await isFolder(entry, child)) {
            if (!SKIPPED_FOLDERS.has(name) && !(current && ATTACHMENT_FOLDERS.has(name)))
              await visitSubfolder(child, entry, depth + 1);
          } else if (takesLoose && name !== current && (looksLikeZip(name) || looksLikeLog(name))) {
            await visitFile(child);
          }
        }),
      ),
    );
  }

  async function visitSubfolder(folder: string, entry: Dirent, depth: number): Promise<void> {
    if (entry.isSymbolicLink()) {
      // A link can lead back up the tree, or to where another link has led.
      const [target, parent] = await Promise.all([realpath(folder), realpath(dirname(folder))]);
      if (visited.has(target) || (parent + sep).startsWith(target + sep)) return;
      visited.add(target);
    }
    if (depth <= MAX_FOLDER_DEPTH) return visitFolder(folder, depth);
    if (found.warnings.some(({ code }) => code === 'LIMIT_EXCEEDED')) return;
    const message = `${folder} is over ${MAX_FOLDER_DEPTH} folders deep, so it was not searched. Name a folder nearer to the logs.`;
    found.warnings.push({ code: 'LIMIT_EXCEEDED', message, path: folder });
  }

  async function visitFile(file: string): Promise<void> {
    if (!(await isZip(file))) return addFile(file, file);
    const [stats, { entries, nested, sqliteStore, problem }] = await Promise.all([
      stat(file),
      reader.listZipLogs(file),
    ]);
    const shown = displayName ?? file;
    for (const entry of entries) {
      const source = { kind: 'zip', path: file, entry } as const;
      found.logs.push({ key: `${file}/${entry}`, path: `${shown}/${entry}`, source, ...stampOf(stats) });
    }
    if (sqliteStore) found.sqliteStore = `${shown}/${sqliteStore}`;
    for (const inner of nested) {
      const message = `${shown} holds another ZIP, ${inner}, which is not read. Unpack the outer one, and open that.`;
      found.warnings.push({ code: 'NOT_A_LOG', message, path: shown });
    }
    if (!problem) return;
    const message = `${shown} cannot be read: ${problem.cause}. Nothing from it is shown.`;
    found.warnings.push({ code: problem.code, message, path: shown });
  }

  async function addFile(key: string, file: string): Promise<void> {
    const stats = await stat(file);
    // Opening a pipe or a device would never return.
    if (!stats.isFile()) throw new Error('it is not a regular file');
    found.logs.push({
      key,
      path: displayName ?? file,
      source: { kind: 'file', path: file },
      ...stampOf(stats),
    });
  }

  async function attempt(target: string, visit: (target: string) => Promise<void>): Promise<void> {
    try {
      await visit(target);
    } catch (error) {
      // dsh creates `sessions` only with its first log, and files come and go while we list them.
      if (codeOf(error) === 'ENOENT') return;
      const message = `${target} cannot be read (${messageOf(error)}). Any logs there are left out, and the rest is shown.`;
      found.warnings.push({ code: 'PATH_UNREADABLE', message, path: target });
    }
  }

  await attempt(path, async () => {
    const stats = await stat(path);
    if (stats.isDirectory()) await visitFolder(path, 0);
    else if (looseFiles) await (stats.isFile() ? visitFile(path) : addFile(path, path));
  });
  return found;
}

function stampOf({ ino, size, mtimeMs, ctimeMs }: Stats): Pick<FoundLog, 'stamp' | 'modifiedAt'> {
  return { stamp: `${ino}:${size}:${ctimeMs}`, modifiedAt: mtimeMs };
}

async function isFolder(entry: Dirent, path: string): Promise<boolean> {
  return (entry.isSymbolicLink() ? await stat(path) : entry).isDirectory();
}

async function isZip(path: string): Promise<boolean> {
  const file = await open(path, 'r');
  const { buffer } = await file
    .read(Buffer.alloc(ZIP_MAGIC.length), 0, ZIP_MAGIC.length, 0)
    .finally(() => file.close());
  return buffer.toString('latin1') === ZIP_MAGIC;
}
