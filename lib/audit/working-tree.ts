/** The changes that are not committed, indexed so that a git command costs no more than the files that it names. */
import { isKnown, matches } from '@/lib/shell/words';
import { foldersAbove } from '@/lib/team/overlap';
import type { Change, GitDeed } from './deeds';
import type { Workspace } from './workspace';

export class WorkingTree {
  /** Each change with its turn, under its own path, each folder above that, and the empty path. */
  private readonly within = new Map<string, Map<Change, number>>();
  private turn = 0;

  constructor(private readonly workspace: Workspace) {}

  add(change: Change): void {
    this.turn += 1;
    for (const place of this.placesOf(change)) {
      const changes = this.within.get(place) ?? new Map<Change, number>();
      this.within.set(place, changes.set(change, this.turn));
    }
  }

  /** Returns those that were there. */
  takeOut(changes: Change[]): Change[] {
    const taken = changes.filter((change) => this.has(change));
    for (const change of taken)
      for (const place of this.placesOf(change)) this.within.get(place)?.delete(change);
    return taken;
  }

  has(change: Change): boolean {
    return this.within.get('')?.has(change) ?? false;
  }

  /** Oldest first. */
  named({ paths, worktree }: Pick<GitDeed, 'paths' | 'worktree'>): Change[] {
    const found = new Map<Change, number>();
    for (const given of paths.map((path) => this.workspace.keyOf(path)))
      for (const [change, turn] of this.within.get(isKnown(given) ? given : '') ?? [])
        if (change.worktree === worktree && matches(given, this.workspace.keyOf(change.path)))
          found.set(change, turn);
    return [...found].sort(([, a], [, b]) => a - b).map(([change]) => change);
  }

  private placesOf({ path }: Change): string[] {
    const key = this.workspace.keyOf(path);
    return ['', ...foldersAbove(key), key];
  }
}
