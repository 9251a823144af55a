/** Findings about git commands that throw away work which was not theirs to throw away. */
import { intersection, sortBy, unique, uniqueBy } from 'remeda';
import { phrase, worded } from '@/lib/i18n/translate';
import type { Change, GitDeed } from './deeds';
import type { Finding } from './model';
import type { WriteCase } from './write-findings';

interface Loss {
  by: GitDeed;
  lost: Change[];
}

/** `isOurs` tells a member of this Team from another session in the workspace, whose git counts too. */
export function discardedWork(
  { workspace, nameOf }: WriteCase,
  changes: readonly Change[],
  git: readonly GitDeed[],
  isOurs: (agentId: string) => boolean,
): Finding[] {
  if (!git.some(({ kind }) => kind === 'discard' || kind === 'stash')) return [];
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
  const losses: Loss[] = [];
  const stashes: Loss[] = [];
  let lastGit: GitDeed | undefined;

  for (const deed of deeds) {
    if (!('kind' in deed)) {
      const isPutBack =
        lastGit?.actorId === deed.actorId &&
        lastGit.source.seq === deed.source.seq &&
        lastGit.step === deed.step;
      if (!isPutBack) uncommitted.add(deed);
      continue;
    }
    lastGit = deed;
    const inCheckout = [...uncommitted].filter(({ worktree }) => worktree === deed.worktree);
    const named = inCheckout.filter(({ path }) =>
      deed.paths.some((folder) => workspace.covers(folder, path)),
    );
    const takeOut = (taken: Change[]): Change[] => taken.filter((change) => uncommitted.delete(change));
    if (deed.kind === 'add') for (const change of named) staged.add(change);
    else if (deed.kind === 'discard') losses.push({ by: deed, lost: takeOut(named) });
    else if (deed.kind === 'stash') stashes.push({ by: deed, lost: takeOut(named) });
    else if (deed.kind === 'drop') losses.push(...stashes.splice(-1));
    else if (deed.kind === 'pop' || deed.kind === 'apply') {
      const stash = deed.kind === 'pop' ? stashes.pop() : stashes.at(-1);
      for (const change of stash?.lost.splice(0) ?? []) uncommitted.add(change);
    } else if (deed.kind === 'commit-all' || deed.hasPaths) takeOut(named);
    else {
      // A commit that succeeded had something staged. With no `add` in sight, it is taken for the committer's own.
      const added = inCheckout.filter((change) => staged.has(change));
      takeOut(added.length > 0 ? added : inCheckout.filter(({ holderId }) => holderId === deed.holderId));
    }
  }

  return [...losses, ...stashes].flatMap(({ by, lost }): Finding[] => {
    const isOwn = ({ holderId, taskIds }: Change): boolean =>
      holderId === by.holderId && (taskIds.length === 0 || intersection(taskIds, by.taskIds).length > 0);
    const others = uniqueBy(
      lost.filter((change) => !isOwn(change)),
      ({ path, taskIds }) => `${path} ${taskIds.join()}`,
    );
    if (others.length === 0) return [];
    const paths = unique(others.map(({ path }) => path));
    const values = {
      name: isOurs(by.actorId) ? nameOf(by.actorId) : phrase('Another session in this workspace'),
      command: isOurs(by.actorId)
        ? by.words
        : by.words
            .split(' ')
            .filter((word) => /^(?:-*[a-z]+)$/.test(word))
            .slice(0, 3)
            .join(' '),
      writers: unique(others.map(({ holderId }) => nameOf(holderId))),
      paths,
    };
    const words =
      by.kind === 'stash'
        ? worded(
            '{name} ran {command} and never restored it. No log shows a commit of what {writers} had written: {paths}',
            values,
          )
        : worded(
            '{name} ran {command}, which discards changes. No log shows a commit of what {writers} had written: {paths}',
            values,
          );
    return [
      {
        kind: 'work-discarded',
        severity: 'error',
        ...words,
        taskIds: unique([by, ...others].flatMap(({ taskIds }) => taskIds)),
        time: by.time,
        path: paths[0],
        paths: paths.length > 1 ? paths : undefined,
        sources: [by, ...others].map(({ source }) => source),
      },
    ];
  });
}
