/** Write-scope overlap, by dsh's rule: two scopes overlap when one is the other or a folder above it. */
import { covers } from '@/lib/paths';
import type { TaskRecord } from '@/lib/session/events';
import type { Overlap } from './model';

interface Claim {
  taskId: string;
  /** The task's place in creation order, which is the order of dsh's warnings. */
  position: number;
  scope: string;
}

/** Indexes the tasks in progress once, and returns a look-up of those that a given task overlaps. */
export function indexOverlaps(
  tasks: readonly TaskRecord[],
): (task: Pick<TaskRecord, 'id' | 'writeScopes'>) => Overlap[] {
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
    const shared: Claim[] = [];
    for (const scope of task.writeScopes) {
      for (const path of [scope, ...foldersAbove(scope)])
        for (const { taskId, position } of claimsAt.get(path) ?? []) shared.push({ taskId, position, scope });
      for (const claim of claimsBelow.get(scope) ?? []) shared.push(claim);
    }
    const overlaps: Overlap[] = [];
    for (const { taskId, scope } of shared.sort((a, b) => a.position - b.position)) {
      if (taskId === task.id) continue;
      const last = overlaps.at(-1);
      if (last?.taskId !== taskId) overlaps.push({ taskId, paths: [scope] });
      else if (!last.paths.includes(scope)) last.paths.push(scope);
    }
    return overlaps;
  };
}

function addClaim(index: Map<string, Claim[]>, path: string, claim: Claim): void {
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
