/** Tells commits from switches, pulls and merges, by what git has written in its own folder. */
import { stat } from 'node:fs/promises';
import { join } from 'node:path';
import type { RecordedGit } from '@/lib/recording';
import { textOf, type Repository } from './repository';

export interface ReflogPosition {
  stamp: string;
  lastLine: string;
  /** The commit that a merge has brought in, while HEAD has yet to move. */
  merging?: string;
}

export interface HeadChange extends Pick<RecordedGit, 'kind' | 'commit' | 'text'> {
  /** What `git diff-tree` takes to list its files. */
  range?: string[];
}

export const EMPTY_REFLOG: ReflogPosition = { stamp: '', lastLine: '' };

const ENTRY = /^([\da-f]{40,64}) ([\da-f]{40,64}) [^\t]*\t(.*)$/;
/** Each of these is somebody's own work, even if git typed it. */
const MAKES_COMMIT = /^(?:commit|cherry-pick|revert|am)\b/;

export async function readReflog(
  { gitDir }: Repository,
  known?: ReflogPosition,
): Promise<{ position: ReflogPosition; changes: HeadChange[] }> {
  const path = join(gitDir, 'logs', 'HEAD');
  const [stats, ...mergeNotes] = await Promise.all([
    stat(path).catch(() => undefined),
    textOf(join(gitDir, 'MERGE_HEAD')),
    textOf(join(gitDir, 'SQUASH_MSG')),
  ]);
  const stamp = `${stats?.size} ${stats?.mtimeMs}`;
  const merging = /\b[\da-f]{40,64}\b/.exec(mergeNotes.join('\n'))?.[0];
  if (known?.stamp === stamp && known.merging === merging) return { position: known, changes: [] };

  const lines = (await textOf(path)).split('\n').slice(0, -1);
  const lastLine = lines.at(-1) ?? '';
  const seen = known ? lines.lastIndexOf(known.lastLine) : -1;
  // A log that was rewritten does not say which of its entries are new.
  const changes = changesIn(seen >= 0 || known?.lastLine === '' ? lines.slice(seen + 1) : [], known?.merging);
  const head = ENTRY.exec(lastLine)?.[2];
  if (known && head && merging && merging !== known.merging) changes.push(merge(head, merging, merging));
  return { position: { stamp, lastLine, merging }, changes };
}

function merge(head: string, incoming: string, commit: string): HeadChange {
  return { kind: 'move', commit, text: 'merge', range: ['--merge-base', head, incoming] };
}

/** A move that takes several steps, as a rebase does, is one change. */
function changesIn(lines: string[], merging?: string): HeadChange[] {
  const changes: HeadChange[] = [];
  for (const [, from = '', commit = '', text = ''] of lines.map((line) => ENTRY.exec(line) ?? [])) {
    const last = changes.at(-1);
    if (text.startsWith('commit (merge)')) {
      if (!merging) changes.push(merge(from, `${commit}^2`, commit));
      changes.push({ kind: 'commit', commit, text });
    } else if (!MAKES_COMMIT.test(text) && last?.kind === 'move') {
      Object.assign(last, { commit, text, range: last.range?.with(-1, commit) });
    } else {
      const range = /^0+$/.test(from) ? ['--root', '--no-commit-id', commit] : [from, commit];
      changes.push({ kind: MAKES_COMMIT.test(text) ? 'commit' : 'move', commit, text, range });
    }
  }
  return changes.filter(({ range, commit }) => range?.[0] !== commit && commit !== '');
}
