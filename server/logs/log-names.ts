/** dsh's names for log files. One session's folder can hold several formats, and only the highest is current. */
import { firstBy } from 'remeda';

const CANONICAL_NAME = /^session(?:\.v([1-9]\d*))?\.jsonl(?:\.zstd)?$/;
const LOOSE_LOG_NAME = /^[^.].*\.(?:jsonl|zstd?)$/i;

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

/** A log that a person renamed. Names that start with a dot are the Finder's metadata. */
export function looksLikeLog(name: string): boolean {
  return LOOSE_LOG_NAME.test(name);
}

export function looksLikeZip(name: string): boolean {
  return /^[^.].*\.zip$/i.test(name);
}
