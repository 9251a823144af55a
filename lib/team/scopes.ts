/** Who declared which path, as a tree, and where those declarations meet. All of it is advisory. */
import { graphOf } from './graph';
import type { Task } from './model';
import { scopesOverlap, sharedPath } from './overlap';

/** A scope of a running task in another Team of the same workspace. */
export interface ForeignClaim {
  teamId: string;
  teamTitle: string;
  taskId: string;
  scope: string;
}

export interface ScopeRow {
  path: string;
  /** The part of the path below the row above it in the tree. */
  label: string;
  depth: number;
  declaredBy: Task[];
  /** Tasks in progress that share this path. */
  now: string[];
  /** Tasks that will share it once they start, because no dependency orders them. */
  ifStarted: string[];
  otherTeams: ForeignClaim[];
}

export function buildScopeRows(
  shown: readonly Task[],
  all: readonly Task[],
  foreign: readonly ForeignClaim[],
): ScopeRow[] {
  const rows = new Map<string, ScopeRow>();
  const rowAt = (path: string): ScopeRow => {
    const row = rows.get(path) ?? {
      path,
      label: path,
      depth: 0,
      declaredBy: [],
      now: [],
      ifStarted: [],
      otherTeams: [],
    };
    rows.set(path, row);
    return row;
  };
  const add = <T>(list: T[], ...items: T[]): void =>
    void list.push(...items.filter((item) => !list.includes(item)));
  const graph = graphOf(all);
  const open = all.filter(({ status }) => status !== 'completed');

  for (const task of shown) {
    for (const scope of task.writeScopes) rowAt(scope).declaredBy.push(task);
    if (task.status === 'completed' || task.writeScopes.length === 0) continue;
    const heldUp = graph.heldUpBy(task.id);
    const waitedFor = graph.waitedForBy(task.id);
    for (const scope of task.writeScopes) {
      for (const other of open) {
        if (other.id === task.id || heldUp.has(other.id) || waitedFor.has(other.id)) continue;
        const kind = task.status === 'in_progress' && other.status === 'in_progress' ? 'now' : 'ifStarted';
        for (const theirs of other.writeScopes)
          if (scopesOverlap(scope, theirs)) add(rowAt(sharedPath(scope, theirs))[kind], task.id, other.id);
      }
      for (const claim of foreign)
        if (scopesOverlap(scope, claim.scope)) add(rowAt(sharedPath(scope, claim.scope)).otherTeams, claim);
    }
  }

  // A folder that nobody declared gets a row only where the tree forks.
  const paths = [...rows.keys()].sort(comparePaths);
  paths.slice(1).forEach((path, index) => {
    const folder = commonFolder(paths[index] ?? '', path);
    if (folder) rowAt(folder);
  });
  const ancestors: string[] = [];
  return [...rows.keys()].sort(comparePaths).map((path) => {
    while (ancestors.length > 0 && !path.startsWith(`${ancestors.at(-1)}/`)) ancestors.pop();
    const label = path.slice(ancestors.length > 0 ? `${ancestors.at(-1)}/`.length : 0);
    return { ...rowAt(path), label, depth: ancestors.push(path) - 1 };
  });
}

/** Puts a folder's contents straight after it: `a`, `a/b`, `a-b`. */
function comparePaths(a: string, b: string): number {
  const [left, right] = [a.replaceAll('/', '\0'), b.replaceAll('/', '\0')];
  return left < right ? -1 : Number(left > right);
}

function commonFolder(a: string, b: string): string {
  const [left, right] = [a.split('/'), b.split('/')];
  const fork = left.findIndex((segment, index) => segment !== right[index]);
  return left.slice(0, fork < 0 ? left.length : fork).join('/');
}
