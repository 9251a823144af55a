/** Write-scope overlap, by dsh's rule: two scopes overlap when one is the other or a folder above it. */
import { difference, isDeepEqual } from 'remeda';
import { covers } from '@/lib/paths';
import type { TaskRecord } from '@/lib/session/events';
import type { Overlap } from './model';

type Claimant = Pick<TaskRecord, 'id' | 'writeScopes'>;

/**
 * Indexes the tasks in progress once, and returns a look-up of those that a given task overlaps. Tasks with equal
 * scopes get the same list, so it must not be changed.
 */
export function indexOverlaps(tasks: readonly TaskRecord[]): (task: Claimant) => Overlap[] {
  const running = tasks.filter(isRunning);
  // Creation order, which is the order of dsh's warnings.
  const places = new Map(running.map(({ id }, place) => [id, place]));
  const placeOf = ({ taskId }: Overlap): number => places.get(taskId) ?? 0;
  const claimsAt = new Map<string, Overlap[]>();
  const claimsBelow = new Map<string, Overlap[]>();
  for (const { id, writeScopes } of running) {
    for (const scope of writeScopes) {
      const claim = { taskId: id, paths: [scope] };
      addClaim(claimsAt, scope, claim);
      for (const folder of foldersAbove(scope)) addClaim(claimsBelow, folder, claim);
    }
  }

  function overlapsWith(scopes: string[]): Overlap[] {
    const lists: Overlap[][] = [];
    for (const scope of scopes) {
      // Of two overlapping scopes, the deeper one is the path that both may write.
      const paths = [scope];
      for (const folder of foldersAbove(scope)) {
        const claims = claimsAt.get(folder);
        if (claims) lists.push(claims.map(({ taskId }) => ({ taskId, paths })));
      }
      for (const claims of [claimsAt.get(scope), claimsBelow.get(scope)]) if (claims) lists.push(claims);
    }
    // Each list is in order already.
    return onePerTask(
      lists.length > 1 ? lists.flat().sort((a, b) => placeOf(a) - placeOf(b)) : (lists[0] ?? []),
    );
  }

  const byScopes = new Map<string, Overlap[]>();
  return ({ id, writeScopes }) => {
    const key = JSON.stringify(writeScopes);
    const overlaps = byScopes.get(key) ?? overlapsWith(writeScopes);
    byScopes.set(key, overlaps);
    return places.has(id) ? overlaps.filter(({ taskId }) => taskId !== id) : overlaps;
  };
}

/** Returns a test of whether the overlaps of a task that has kept its scopes can differ between two boards. */
export function indexChangedClaims(
  before: readonly TaskRecord[],
  after: readonly TaskRecord[],
): (task: Claimant) => boolean {
  const [was, is] = [before.filter(isRunning), after.filter(isRunning)];
  const [keptBefore, keptAfter] = [claimingAlike(was, is), claimingAlike(is, was)];
  if (keptBefore.some(({ id }, place) => id !== keptAfter[place]?.id)) return () => true;
  const changed = difference([...was, ...is], [...keptBefore, ...keptAfter]).flatMap(
    ({ writeScopes }) => writeScopes,
  );
  if (changed.length === 0) return () => false;
  const [at, above] = [new Set(changed), new Set(changed.flatMap(foldersAbove))];
  return ({ writeScopes }) =>
    writeScopes.some(
      (scope) => at.has(scope) || above.has(scope) || foldersAbove(scope).some((folder) => at.has(folder)),
    );
}

/** Those of `tasks` that are among `others` too, with the same scopes. */
function claimingAlike(tasks: TaskRecord[], others: TaskRecord[]): TaskRecord[] {
  const scopesById = new Map(others.map(({ id, writeScopes }) => [id, writeScopes]));
  return tasks.filter(({ id, writeScopes }) => isDeepEqual(writeScopes, scopesById.get(id)));
}

function isRunning({ status }: TaskRecord): boolean {
  return status === 'in_progress';
}

/** Joins the neighbours that name one task. */
function onePerTask(claims: Overlap[]): Overlap[] {
  if (claims.every(({ taskId }, index) => index === 0 || taskId !== claims[index - 1]?.taskId)) return claims;
  const overlaps: Overlap[] = [];
  for (const { taskId, paths } of claims) {
    const last = overlaps.at(-1);
    if (last?.taskId !== taskId) overlaps.push({ taskId, paths: [...paths] });
    else last.paths.push(...paths.filter((path) => !last.paths.includes(path)));
  }
  return overlaps;
}

function addClaim(index: Map<string, Overlap[]>, path: string, claim: Overlap): void {
  const claims = index.get(path);
  if (claims) claims.push(claim);
  else index.set(path, [claim]);
}

/** A typed path, as dsh would store it in a write scope. */
export function asScope(typed: string): string {
  return typed.replaceAll('\\', '/').replace(/^\.\/|\/+$/g, '');
}

export function foldersAbove(scope: string): string[] {
  const folders: string[] = [];
  for (let slash = scope.indexOf('/'); slash >= 0; slash = scope.indexOf('/', slash + 1))
    folders.push(scope.slice(0, slash));
  return folders;
}

export function scopesOverlap(a: string, b: string): boolean {
  return covers(a, b) || covers(b, a);
}

/** Of two scopes that overlap, the one that lies within both. */
export function sharedPath(a: string, b: string): string {
  return a.length > b.length ? a : b;
}
