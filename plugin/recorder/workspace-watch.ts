/** All the checkouts that one Team works in. */
import { existsSync } from 'node:fs';
import { realpath } from 'node:fs/promises';
import { basename, join, relative } from 'node:path';
import { RECORDING_LIMITS } from '@/lib/recording';
import { Checkout, type Look, type Place } from './checkout';
import { Gap } from './gap';
import { isInside } from './git';
import { worktreesOf } from './repository';
import type { TeamStore } from './store';

export class WorkspaceWatch {
  private readonly checkouts = new Map<string, Checkout>();
  private realWorkspace?: string;
  /** Where calls have run and what they have said, since the last look. */
  private mentions: string[] = [];

  constructor(
    private readonly workspace: string,
    private readonly store: TeamStore,
  ) {}

  /** The worktrees that have had their first look. */
  get worktrees(): string[] {
    const looked = [...this.checkouts.values()].filter(({ lookedAt }) => lookedAt !== undefined);
    return [...new Set(looked.flatMap(({ place }) => place.worktree ?? []))];
  }

  covers(folder: string): boolean {
    return [this.workspace, this.realWorkspace ?? [], this.worktrees]
      .flat()
      .some((root) => isInside(folder, root));
  }

  /** A person may be at work in another worktree, so one is watched only after a member has named it. */
  mention(text: string): void {
    this.mentions = [...this.mentions.slice(-64), text];
  }

  /** Looks at each checkout, and opens those that it finds on the way. */
  async look(): Promise<Map<Checkout, Look>> {
    const folder = (this.realWorkspace ??= await realpath(this.workspace));
    const main = await this.open({ folder, prefix: '' });
    for (const place of await this.namedWorktrees(main)) await this.open(place);
    const looks = new Map<Checkout, Look>();
    for (const checkout of this.checkouts.values()) {
      if (checkout !== main && !existsSync(checkout.place.folder)) await this.close(checkout);
      else looks.set(checkout, await this.guard(checkout, () => checkout.look()));
      const look = looks.get(checkout);
      for (const place of look ? nestedPlaces(checkout, look) : []) await this.open(place);
      // Its files are now part of the folder above it.
      if (
        look &&
        checkout !== main &&
        checkout.place.prefix &&
        !existsSync(join(checkout.place.folder, '.git'))
      ) {
        looks.delete(checkout);
        await this.close(checkout);
      }
    }
    return looks;
  }

  /** After a failure the index may be wrong, so the checkout starts again. */
  async guard<T>(checkout: Checkout, work: () => Promise<T>): Promise<T> {
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof Gap)) await this.close(checkout);
      throw error;
    }
  }

  private async open(place: Place): Promise<Checkout> {
    const known = this.checkouts.get(place.folder);
    if (known) return known;
    if (this.checkouts.size >= RECORDING_LIMITS.checkouts) throw new Gap('too-large');
    const checkout = await Checkout.open(place, this.realWorkspace ?? this.workspace, this.store);
    this.checkouts.set(place.folder, checkout);
    return checkout;
  }

  private close(checkout: Checkout): Promise<void> {
    this.checkouts.delete(checkout.place.folder);
    return checkout.forget();
  }

  private async namedWorktrees({ repository, place }: Checkout): Promise<Place[]> {
    const mentions = this.mentions.splice(0);
    if (!repository || mentions.length === 0) return [];
    return (await worktreesOf(repository))
      .filter((root) =>
        mentions.some(
          (text) => text.split(/[^\p{L}\p{N}_.@+-]+/u).includes(basename(root)) || text.includes(root),
        ),
      )
      .map((root) => ({
        folder: join(root, relative(repository.top, place.folder)),
        prefix: '',
        worktree: root,
      }))
      .filter(({ folder }) => existsSync(folder));
  }
}

function nestedPlaces(checkout: Checkout, look: Look): Place[] {
  const { folder, prefix, worktree } = checkout.place;
  return checkout.nestedAfter(look).map((path) => ({
    folder: join(folder, path),
    prefix: `${prefix}${path}/`,
    worktree,
    isNew: checkout.lookedAt !== undefined && !checkout.index.versions.has(path),
  }));
}
