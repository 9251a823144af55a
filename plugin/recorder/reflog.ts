/** Tells commits from switches and pulls, by what git has added to its log of HEAD. */
import { stat } from 'node:fs/promises';
import { join } from 'node:path';
import type { RecordedGit } from '@/lib/recording';
import { textOf, type Repository } from './repository';

export interface ReflogPosition {
  stamp: string;
  lastLine: string;
}

export interface HeadChange extends Pick<RecordedGit, 'kind' | 'commit' | 'text'> {
  from: string;
}

const ENTRY = /^([\da-f]{40,64}) ([\da-f]{40,64}) [^\t]*\t(.*)$/;
/** Each of these is somebody's own work, even if git typed it. */
const MAKES_COMMIT = /^(?:commit(?! \(merge\))|cherry-pick|revert|am)\b/;

/** A switch that takes several steps, as a rebase does, is one change. */
export async function readReflog(
  { gitDir }: Repository,
  known?: ReflogPosition,
): Promise<{ position: ReflogPosition; changes: HeadChange[] }> {
  const path = join(gitDir, 'logs', 'HEAD');
  const { size, mtimeMs } = (await stat(path).catch(() => undefined)) ?? {};
  const stamp = `${size} ${mtimeMs}`;
  if (known?.stamp === stamp) return { position: known, changes: [] };

  const lines = (await textOf(path)).split('\n').slice(0, -1);
  const seen = known ? lines.lastIndexOf(known.lastLine) : -1;
  // A log that was rewritten does not say which of its entries are new.
  const added = seen >= 0 || known?.lastLine === '' ? lines.slice(seen + 1) : [];
  const changes: HeadChange[] = [];
  for (const [, from = '', commit = '', text = ''] of added.flatMap((line) => [ENTRY.exec(line) ?? []])) {
    const kind = MAKES_COMMIT.test(text) ? 'commit' : 'move';
    const last = changes.at(-1);
    if (kind === 'move' && last?.kind === 'move') Object.assign(last, { commit, text });
    else changes.push({ kind, from, commit, text });
  }
  return {
    position: { stamp, lastLine: lines.at(-1) ?? '' },
    changes: changes.filter(({ from, commit }) => from !== commit),
  };
}
