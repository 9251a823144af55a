/** Follows each write through git, until it is committed or thrown away. */
import { intersection } from 'remeda';
import type { Change, GitDeed } from './deeds';
import { WorkingTree } from './working-tree';
import type { Workspace } from './workspace';

export interface Loss {
  by: GitDeed;
  lost: Change[];
  /** The recorder saw these files change during the command. */
  isConfirmed?: true;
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
  changes: () => readonly Change[],
  git: readonly GitDeed[],
): GitHistory {
  const history: GitHistory = { losses: [], asides: [] };
  if (!git.some(({ kind }) => kind === 'discard' || kind === 'stash')) return history;
  const files = changes().filter(({ how, isIncidental }) => how !== 'pattern' && !isIncidental);
  // Within one step, putting a file back comes before its record as an edit.
  const deeds = [...git, ...files].sort(
    (a, b) => a.time - b.time || a.source.seq - b.source.seq || a.step - b.step,
  );
  const uncommitted = new WorkingTree(workspace);
  const staged = new Set<Change>();
  const stashes: Loss[] = [];
  const commits: Loss[] = [];
  const takeOut = (taken: Change[]): Change[] => uncommitted.takeOut(taken);

  /** A commit that succeeded had something staged. With no `add` in sight, it is taken for the committer's own. */
  function stagedFor({ worktree, holderId }: GitDeed): Change[] {
    const added = [...staged].filter((change) => change.worktree === worktree && uncommitted.has(change));
    if (added.length > 0) return added.sort((a, b) => a.time - b.time);
    return uncommitted.named({ paths: [''], worktree }).filter((change) => change.holderId === holderId);
  }

  function apply(by: GitDeed): void {
    const named = (): Change[] => uncommitted.named(by);
    switch (by.kind) {
      case 'add':
        return named().forEach((change) => staged.add(change));
      case 'discard': {
        const undone = by.commits
          ? commits.filter((commit) => commit.by.worktree === by.worktree).slice(-by.commits)
          : [];
        return void history.losses.push({
          by,
          lost: [...undone.flatMap(({ lost }) => lost.splice(0)), ...takeOut(named())],
        });
      }
      case 'stash':
        return void stashes.push({ by, lost: takeOut(named()) });
      case 'drop':
        return void history.losses.push(...stashes.splice(-1));
      case 'pop':
      case 'apply': {
        const stash = by.kind === 'pop' ? stashes.pop() : stashes.at(-1);
        if (stash) history.asides.push({ from: stash.by, to: by });
        return stash?.lost.splice(0).forEach((change) => uncommitted.add(change));
      }
      default: {
        const lost = takeOut(by.kind === 'commit-all' || by.hasPaths ? named() : stagedFor(by));
        for (const change of lost) staged.delete(change);
        commits.push({ by, lost });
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
