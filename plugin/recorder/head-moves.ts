/** Tells the files that git changed, as it switched, pulled or merged, from those that someone edited. */
import { contentIdOf, type FileVersion, type RecordedGit } from '@/lib/recording';
import type { Checkout, Difference, Look } from './checkout';
import { idOf, isBinary } from './read-files';
import { treeChanges, type TreeChange } from './repository';

export async function followHead(
  { git: run, place: { worktree } }: Checkout,
  { differences, headChanges }: Look,
  isKnown: (version?: FileVersion) => boolean,
): Promise<{ git: RecordedGit[]; movedPaths: Set<string> }> {
  const hasMove = headChanges.some(({ kind }) => kind === 'move');
  const steps = [];
  for (const change of headChanges)
    steps.push({
      ...change,
      tree: hasMove && change.range ? await treeChanges(run, change.range) : undefined,
    });
  const committed = new Set(
    steps.flatMap(({ kind, tree }) => (kind === 'commit' && tree ? [...tree.keys()] : [])),
  );

  const movedPaths = new Set<string>();
  const git = steps.map(({ kind, commit, text, tree }) => {
    if (kind === 'commit') return { kind, commit, text, worktree };
    const moved = differences.filter((difference) => {
      const { path, before, after } = difference;
      const change = tree?.get(path);
      // To reset past the Team's own commits is to take that work back, which is somebody's doing.
      const takesBack = text.startsWith('reset') && (after ? isKnown(after) : isKnown(before));
      return change && !committed.has(path) && !takesBack && isByGit(difference, change);
    });
    for (const { path } of moved) movedPaths.add(path);
    return { kind, commit, text, worktree, files: moved.length };
  });
  return { git, movedPaths };
}

function isByGit({ before, after, content }: Difference, { beforeId, afterId }: TreeChange): boolean {
  const [had, has] = [before && contentIdOf(before), after && contentIdOf(after)];
  // A file that differed from git's starting point was merged, so its new content is in no commit.
  if (has === afterId || had !== beforeId) return true;
  if (has === undefined || afterId === undefined) return false;
  // Git may have fetched a large file for its pointer, or changed the line endings.
  if (!content || (isBinary(content) && !before)) return true;
  return idOf(Buffer.from(content.toString('latin1').replaceAll('\r\n', '\n'), 'latin1')) === afterId;
}
