/** Write-scope overlap, by dsh's rule: two scopes overlap when one is the other or a folder above it. */
import type { TaskRecord } from './events';
import type { Overlap } from './model';

interface Claim {
  taskId: string;
  /** The task's place in creation order, which is the order of dsh's warnings. */
  position: number;
  scope: string;
}

/** Indexes the tasks in progress once, and returns a look-up of those that a given task overlaps. */
export function indexOverlaps(tasks: readonly TaskRecord[]): (task: TaskRecord) => Overlap[] {
  const claimsAt = new Map<string, Claim[]>();
  const claimsBelow = new Map<string, Claim[]>();
  tasks.forEach((task, position) => {
    if (task.status !== 'in_progress') return;
    for (const scope of task.writeScopes) {
      const claim = { taskId: task.id, position, scope };
      addClaim(claimsAt, scope, claim);
      for (const folder of foldersAbove(scope)) addClaim(claimsBelow, folder, claim);
    }
  });

  return (task) => {
    // Of two overlapping scopes, the deeper one is the path that both may write.
    const shared = task.writeScopes.flatMap((scope) => [
      ...[scope, ...foldersAbove(scope)]
        .flatMap((path) => claimsAt.get(path) ?? [])
        .map((claim) => ({ ...claim, scope })),
      ...(claimsBelow.get(scope) ?? []),
    ]);
    const pathsByTask = new Map<string, Set<string>>();
    for (const { taskId, scope } of shared.sort((a, b) => a.position - b.position)) {
      if (taskId !== task.id)
        pathsByTask.set(taskId, (pathsByTask.get(taskId) ?? new Set<string>()).add(scope));
    }
    return [...pathsByTask].map(([taskId, paths]) => ({ taskId, paths: [...paths] }));
  };
}

function addClaim(index: Map<string, Claim[]>, path: string, claim: Claim): void {
  const claims = index.get(path);
  if (claims) claims.push(claim);
  else index.set(path, [claim]);
}

function foldersAbove(scope: string): string[] {
  return [...scope.matchAll(/\//g)].map((slash) => scope.slice(0, slash.index));
}

export function scopesOverlap(a: string, b: string): boolean {
  return covers(a, b) || covers(b, a);
}

export function covers(scope: string, path: string): boolean {
  return path === scope || (path.startsWith(scope) && path[scope.length] === '/');
}

/** Of two scopes that overlap, the one that lies within both. */
export function sharedPath(a: string, b: string): string {
  return a.length > b.length ? a : b;
}
