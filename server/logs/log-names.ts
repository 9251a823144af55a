/** dsh's names for log files. One session's folder can hold several formats, and only the highest is current. */
import { firstBy } from 'remeda';
import { BUNDLE_EXTENSION } from '@/lib/bundle';

const CANONICAL_NAME = /^session(?:\.v([1-9]\d*))?\.jsonl(?:\.zstd)?$/;
const LOOSE_LOG_NAME = /^[^.].*\.(?:jsonl|zstd?)$/i;
const ZIP_NAME = new RegExp(`^[^.].*\\.(?:zip|${BUNDLE_EXTENSION})$`, 'i');

export function currentLogName(names: readonly string[]): string | undefined {
  return firstBy(
    names.filter((name) => CANONICAL_NAME.test(name)),
    [formatOfName, 'desc'],
    // dsh compresses by default, so a plain twin is most likely somebody's stale copy.
    [(name) => name.length, 'desc'],
  );
}

export function formatOfName(name: string): number {
  return Number(CANONICAL_NAME.exec(name)?.[1] ?? 0);
}

export function looksLikeZip(name: string): boolean {
  return ZIP_NAME.test(name);
}

/** Where dsh keeps a SQLite store, below its sessions folder. */
export const SQLITE_STORE = '.segments/sessions.sqlite';

/** A log outside dsh's own layout, under any likely name. Names that start with a dot are the Finder's metadata. */
export function looksLikeLog(name: string): boolean {
  return LOOSE_LOG_NAME.test(name);
}

/** dsh names a session's folder after its id, inside one that it names after the workspace. */
export function isProjectFolderName(name: string): boolean {
  return /^(?:--.*--|_no-cwd)$/.test(name);
}
