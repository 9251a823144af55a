/** Write-scope overlap, by dsh's rule: two scopes overlap when one is the other or a folder above it. */
import { isDeepEqual } from 'remeda';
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
  const runningIds = new Set(running.map(({ id }) => id));
  const placeOf = placesAmong(running);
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
    return onePerTask(lists.reduce((all, list) => merge(all, list, placeOf), []));
  }

  const byScopes = new Map<string, Overlap[]>();
  return ({ id, writeScopes }) => {
    const key = JSON.stringify(writeScopes);
    const overlaps = byScopes.get(key) ?? overlapsWith(writeScopes);
    byScopes.set(key, overlaps);
    return runningIds.has(id) ? overlaps.filter(({ taskId }) => taskId !== id) : overlaps;
  };
}

/**
 * Returns what brings the overlaps of a task that has kept its scopes from one board to the next. Only the claims
 * that changed are looked at, and a list that they leave alone is returned as it is.
 */
export function overlapUpdater(
  before: readonly TaskRecord[],
  after: readonly TaskRecord[],
): (task: Claimant, overlaps: Overlap[]) => Overlap[] {
  const [was, is] = [before.filter(isRunning), after.filter(isRunning)];
  const [keptBefore, keptAfter] = [claimingAlike(was, is), claimingAlike(is, was)];
  // If they have changed places, every list has to be put in order again.
  const keptIds = new Set(isDeepEqual(keptBefore, keptAfter) ? keptAfter : []);
  const endedIds = new Set(was.map(({ id }) => id).filter((id) => !keptIds.has(id)));
  const begun = is.filter(({ id }) => !keptIds.has(id));
  const begunWith = indexOverlaps(begun);
  const placeOf = placesAmong(is);

  return (task, overlaps) => {
    const left = endedIds.size > 0 ? overlaps.filter(({ taskId }) => !endedIds.has(taskId)) : overlaps;
    const added = begun.length > 0 ? begunWith(task) : [];
    if (added.length > 0) return merge(left, added, placeOf);
    return left.length < overlaps.length ? left : overlaps;
  };
}

/** The ids of those of `tasks` that are among `others` too, with the same scopes. */
function claimingAlike(tasks: TaskRecord[], others: TaskRecord[]): string[] {
  const scopesById = new Map(others.map(({ id, writeScopes }) => [id, writeScopes]));
  return tasks
    .filter(({ id, writeScopes }) => isDeepEqual(writeScopes, scopesById.get(id)))
    .map(({ id }) => id);
}

function isRunning({ status }: TaskRecord): boolean {
  return status === 'in_progress';
}

/** A task's place in creation order, which is the order of dsh's warnings. */
function placesAmong(tasks: TaskRecord[]): (overlap: Overlap) => number {
  const places = new Map(tasks.map(({ id }, place) => [id, place]));
  return ({ taskId }) => places.get(taskId) ?? 0;
}

/** Of two lists that are each in order. */
function merge(a: Overlap[], b: Overlap[], placeOf: (overlap: Overlap) => number): Overlap[] {
  if (a.length === 0) return b;
  const merged: Overlap[] = [];
  let taken = 0;
  for (const overlap of b) {
    const place = placeOf(overlap);
    for (let next = a[taken]; next && placeOf(next) <= place; next = a[++taken]) merged.push(next);
    merged.push(overlap);
  }
  return merged.concat(a.slice(taken));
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
