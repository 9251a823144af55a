/** Real folders and repositories for the recorder's tests, and git's own word on what has changed in them. */
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { lstatSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { inflateSync } from 'node:zlib';
import type { FileChange } from '@/lib/audit/model';
import { writeFiles } from './logs';

export function shell(cwd: string, command: string): string {
  return execFileSync('bash', ['-c', command], { cwd, encoding: 'utf8', stdio: 'pipe', maxBuffer: Infinity });
}

export const INIT_REPOSITORY =
  'git init -q -b main && git config user.name Test && git config user.email test@example.com && git config commit.gpgsign false && git config gc.auto 0';

export function makeRepository(folder: string, files: Record<string, string | Uint8Array>): string {
  mkdirSync(folder, { recursive: true });
  shell(
    writeFiles(folder, files),
    `${INIT_REPOSITORY} && git add -A && git commit -qm Start --allow-empty && git tag start`,
  );
  return folder;
}

export const numbered = (count: number, word = 'line'): string =>
  Array.from({ length: count }, (_, index) => `${word} ${index + 1}\n`).join('');

/** One line for each file, in a form that `git diff` can give too. */
export function summaryOf(changes: readonly FileChange[]): string[] {
  return changes
    .map(
      ({ kind, from, path, added, removed }) =>
        `${kind} ${from ? `${from} → ` : ''}${path} +${added ?? '-'} -${removed ?? '-'}`,
    )
    .sort();
}

/** From the tag `start` to the working tree. It uses an index of its own. */
export function gitSummary(cwd: string): string[] {
  const diff = (format: string): string[] =>
    shell(
      cwd,
      `export GIT_INDEX_FILE=$(git rev-parse --git-dir)/judge; git read-tree start && git add -A && git diff --cached --relative --minimal -M -z ${format} start`,
    ).split('\0');
  const kinds: Record<string, string> = {
    A: 'added',
    M: 'modified',
    T: 'modified',
    D: 'deleted',
    R: 'renamed',
  };
  const [statuses, counts] = [
    diff('--name-status'),
    diff('--numstat').filter((field) => field.includes('\t')),
  ];
  return counts
    .map((field) => {
      const kind = kinds[statuses.shift()?.charAt(0) ?? ''];
      const [added, removed] = field.split('\t');
      return `${kind} ${statuses.splice(0, kind === 'renamed' ? 2 : 1).join(' → ')} +${added} -${removed}`;
    })
    .sort();
}

export function filesIn(folder: string): string[] {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .map((name) => join(folder, name))
    .filter((path) => lstatSync(path).isFile())
    .sort();
}

/** Changes if any file in the folder is added, removed, written or touched. */
export function fingerprintOf(folder: string): string[] {
  return filesIn(folder).map(
    (path) =>
      `${path} ${lstatSync(path).mtimeMs} ${createHash('sha1').update(readFileSync(path)).digest('hex')}`,
  );
}

/** All that a folder of recordings holds, unpacked. */
export function storedText(folder: string): string {
  return filesIn(folder)
    .map((path) => (/blobs.[\da-f]{40}$/.test(path) ? inflateSync(readFileSync(path)) : readFileSync(path)))
    .join('\n');
}
