/** Follows each write through git, until it is committed or thrown away. */
import { intersection, sortBy } from 'remeda';
import { matches } from '@/lib/shell/words';
import type { Change, GitDeed } from './deeds';
import type { Workspace } from './workspace';

export interface Loss {
  by: GitDeed;
  lost: Change[];
}

export interface GitHistory {
  losses: Loss[];
  /** The stretches in which a stash held changes that were then restored. */
  asides: { from: GitDeed; to: GitDeed }[];
}

export function isOwnLoss(by: GitDeed, { holderId, taskIds }: Change): boolean {
  return holderId === by.holderId && (taskIds.length === 0 || intersection(taskIds, by.taskIds).length > 0);
}

export function followGit(
  workspace: Workspace,
  changes: readonly Change[],
  git: readonly GitDeed[],
): GitHistory {
  const history: GitHistory = { losses: [], asides: [] };
  if (!git.some(({ kind }) => kind === 'discard' || kind === 'stash')) return history;
  const files = changes.filter(({ how, isIncidental }) => how !== 'pattern' && !isIncidental);
  // Within one step, putting a file back comes before its record as an edit.
  const deeds = sortBy(
    [...git, ...files],
    ({ time }) => time,
    ({ source }) => source.seq,
    ({ step }) => step,
  );
  const uncommitted = new Set<Change>();
  const staged = new Set<Change>();
  const stashes: Loss[] = [];
  const commits: Loss[] = [];
  const takeOut = (taken: Change[]): Change[] => taken.filter((change) => uncommitted.delete(change));

  function apply(by: GitDeed): void {
    const inCheckout = [...uncommitted].filter(({ worktree }) => worktree === by.worktree);
    const named = inCheckout.filter(({ path }) =>
      by.paths.some((given) => matches(workspace.keyOf(given), workspace.keyOf(path))),
    );
    switch (by.kind) {
      case 'add':
        return named.forEach((change) => staged.add(change));
      case 'discard': {
        const undone = by.commits
          ? commits.filter((commit) => commit.by.worktree === by.worktree).slice(-by.commits)
          : [];
        return void history.losses.push({
          by,
          lost: [...undone.flatMap(({ lost }) => lost.splice(0)), ...takeOut(named)],
        });
      }
      case 'stash':
        return void stashes.push({ by, lost: takeOut(named) });
      case 'drop':
        return void history.losses.push(...stashes.splice(-1));
      case 'pop':
      case 'apply': {
        const stash = by.kind === 'pop' ? stashes.pop() : stashes.at(-1);
        if (stash) history.asides.push({ from: stash.by, to: by });
        return stash?.lost.splice(0).forEach((change) => uncommitted.add(change));
      }
      default: {
        // A commit that succeeded had something staged. With no `add` in sight, it is taken for the committer's own.
        const added = inCheckout.filter((change) => staged.has(change));
        const own = added.length > 0 ? added : inCheckout.filter(({ holderId }) => holderId === by.holderId);
        commits.push({ by, lost: takeOut(by.kind === 'commit-all' || by.hasPaths ? named : own) });
      }
    }
  }

  let lastGit: GitDeed | undefined;
  for (const deed of deeds) {
    const isPutBack =
      lastGit?.actorId === deed.actorId &&
      lastGit.source.seq === deed.source.seq &&
      lastGit.step === deed.step;
    if ('kind' in deed) apply((lastGit = deed));
    else if (!isPutBack) uncommitted.add(deed);
  }
  return { ...history, losses: [...history.losses, ...stashes] };
}
