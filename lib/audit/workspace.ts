/** Scopes are relative to the workspace, so every path is put in those terms before it is judged. */
import { isAbsolute, join, normalize, relative } from 'pathe';
import { sortBy } from 'remeda';
import type { Worktree } from '@/lib/team/events';
import { covers } from '@/lib/team/overlap';

export interface Place {
  path: string;
  worktree?: string;
}

/** dsh's default. A name may hold a slash, so this is used only if no log names the worktree. */
const DEFAULT_WORKTREE = /^(.*)\/\.agents\/worktrees\/[^/]+(?=\/)/;

export function locator(
  workspace: string | null,
  worktrees: readonly Worktree[],
): (absolute: string) => Place {
  const known = sortBy(
    worktrees.map(({ path, repositoryRoot }) => ({
      path: normalize(path),
      repositoryRoot: normalize(repositoryRoot),
    })),
    [({ path }) => path.length, 'desc'],
  );

  return (absolute) => {
    if (workspace === null) return { path: absolute };
    const root = normalize(workspace);
    const [path, repositoryRoot] = DEFAULT_WORKTREE.exec(absolute) ?? [];
    const assumed = path === undefined || repositoryRoot === undefined ? [] : [{ path, repositoryRoot }];
    let inCheckout = absolute;
    let worktree: string | undefined;
    // Deepest first, since a worktree can be made from inside another. The workspace may itself be one.
    for (const copy of [...known, ...assumed]) {
      if (!covers(copy.path, inCheckout) || covers(copy.path, root)) continue;
      inCheckout = join(copy.repositoryRoot, relative(copy.path, inCheckout));
      worktree ??= copy.path;
    }
    return { path: relative(root, inCheckout), worktree };
  };
}

export function isInWorkspace(path: string): boolean {
  return !path.startsWith('../') && !isAbsolute(path);
}
