/** How the folder that another session was started in lies to a Team's workspace. */
import { normalize } from 'pathe';
import { covers } from '@/lib/paths';
import { DEFAULT_WORKTREE, isWindowsPath, Workspace } from './workspace';

export type Standing = 'same' | 'inside' | 'above';

/** With forward slashes, and none at the end, so that the root of a disk covers what is on it. */
const tidy = (folder: string): string => normalize(folder).replace(/\/$/, '');

/** The same for every spelling of one folder. */
export function folderKey(folder: string): string {
  return isWindowsPath(folder) ? tidy(folder).toLowerCase() : tidy(folder);
}

/** Of two keys. A worktree under the workspace has files of its own. */
function holds(ours: string, theirs: string): boolean {
  return covers(ours, theirs) && !DEFAULT_WORKTREE.test(theirs.slice(ours.length));
}

export function standingOfKeys(ours: string, theirs: string): Standing | undefined {
  if (ours === theirs) return 'same';
  return holds(ours, theirs) ? 'inside' : covers(theirs, ours) ? 'above' : undefined;
}

export function standingOf(ours: string | null, theirs: string | null): Standing | undefined {
  return ours === null || theirs === null ? undefined : standingOfKeys(folderKey(ours), folderKey(theirs));
}

/** Whether any of these resolved paths is in the workspace's own tree. */
export function reachesInto(ours: string, paths: readonly string[]): boolean {
  const key = folderKey(ours);
  if (!isWindowsPath(ours)) return paths.some((path) => holds(key, path));
  // A shell on Windows has its own ways to write a drive.
  const workspace = new Workspace(ours);
  const root = folderKey(workspace.resolve(ours)).toLowerCase();
  return paths.some((path) => holds(root, workspace.resolve(path).toLowerCase()));
}

/** Another workspace's scopes in the terms of ours. An empty one is all of ours, and those outside are left out. */
export function translateScopes(
  scopes: readonly string[],
  theirs: string | null,
  ours: string | null,
): string[] {
  if (ours === null || theirs === null || ours === theirs) return [...scopes];
  const root = folderKey(ours);
  return scopes.flatMap((scope) => {
    const path = `${tidy(theirs)}/${scope}`;
    const standing = standingOfKeys(root, isWindowsPath(ours) ? path.toLowerCase() : path);
    return standing === undefined ? [] : standing === 'inside' ? path.slice(tidy(ours).length + 1) : '';
  });
}
