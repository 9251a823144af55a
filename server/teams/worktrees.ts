/** A person can make a git worktree anywhere, and no log says so. */
import { readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'pathe';
import { standingOf } from '@/lib/audit/folders';

const MAX_POINTER_BYTES = 4096;
/** Each folder is looked at once, so a worktree that has since been removed still counts as one. */
const known = new Map<string, boolean>();

export function isInWorktreeUnder(workspace: string, folder: string): boolean {
  for (let at = folder; at !== dirname(at) && standingOf(workspace, at) === 'inside'; at = dirname(at)) {
    if (!known.has(at)) known.set(at, isWorktree(at));
    if (known.get(at)) return true;
  }
  return false;
}

/** A submodule's `.git` is a file too, but it points into `modules`. */
function isWorktree(folder: string): boolean {
  const pointer = join(folder, '.git');
  try {
    const stats = statSync(pointer);
    if (!stats.isFile() || stats.size > MAX_POINTER_BYTES) return false;
    return /^gitdir: .*[/\\]worktrees[/\\][^/\\]+\s*$/.test(readFileSync(pointer, 'utf8'));
  } catch {
    return false;
  }
}
