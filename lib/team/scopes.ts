/** Who declared which path, as a tree, and where those declarations meet. All of it is advisory. */
import { once } from 'remeda';
import { graphOf } from './graph';
import type { Task } from './model';
import { foldersAbove, scopesOverlap, sharedPath } from './overlap';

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
  otherTeams: ForeignClaim[];
}

export interface Sharers {
  /** Tasks in progress that share a path. */
  now: string[];
  /** Tasks that will share it once they start, because no dependency orders them. */
  ifStarted: string[];
}

export function buildScopeRows(
  shown: readonly Task[],
  all: readonly Task[],
  foreign: readonly ForeignClaim[],
): ScopeRow[] {
  const rows = new Map<string, ScopeRow>();
  const rowAt = (path: string): ScopeRow => {
    const row = rows.get(path) ?? { path, label: path, depth: 0, declaredBy: [], otherTeams: [] };
    rows.set(path, row);
    return row;
  };
  for (const task of shown) for (const scope of task.writeScopes) rowAt(scope).declaredBy.push(task);

  const claimed = new Set(shown.flatMap(openScopes));
  for (const claim of foreign) {
    const met = [...claimed].filter((scope) => scopesOverlap(scope, claim.scope));
    for (const path of new Set(met.map((scope) => sharedPath(scope, claim.scope))))
      rowAt(path).otherTeams.push(claim);
  }
  // A task that is filtered out still gets a row where it meets one that is shown.
  const sharingAt = once(() => indexSharing(shown, all));
  for (const path of new Set(all.flatMap(openScopes))) {
    if (rows.has(path) || !foldersAbove(path).some((folder) => claimed.has(folder))) continue;
    const { now, ifStarted } = sharingAt()(path);
    if (now !== 0n || ifStarted !== 0n) rowAt(path);
  }

  // A folder that nobody declared gets a row only where the tree forks.
  const declared = [...rows.keys()].map(withSortKey).sort(byKey);
  const forks = new Set(
    declared.slice(1).map(({ path }, index) => commonFolder(declared[index]?.path ?? '', path)),
  );
  const added = [...forks].filter((folder) => folder && !rows.has(folder)).map(withSortKey);
  const ancestors: string[] = [];
  return [...declared, ...added].sort(byKey).map(({ path }) => {
    while (ancestors.length > 0 && !path.startsWith(`${ancestors.at(-1)}/`)) ancestors.pop();
    const label = path.slice(ancestors.length > 0 ? `${ancestors.at(-1)}/`.length : 0);
    return { ...rowAt(path), label, depth: ancestors.push(path) - 1 };
  });
}

/** Returns a look-up of who shares a path. A crowded tree names millions in all, so a view asks only for its rows on screen. */
export function indexSharers(shown: readonly Task[], all: readonly Task[]): (path: string) => Sharers {
  const sharingAt = indexSharing(shown, all);
  const idsOf = (set: TaskSet): string[] =>
    [...set.toString(2)].reverse().flatMap((bit, place) => (bit === '1' ? (all[place]?.id ?? []) : []));
  return (path) => {
    const { now, ifStarted } = sharingAt(path);
    return { now: idsOf(now), ifStarted: idsOf(ifStarted) };
  };
}

/** One bit for each task, by its place on the board, so that comparing a task with all others is one operation. */
type TaskSet = bigint;

function indexSharing(
  shown: readonly Task[],
  all: readonly Task[],
): (path: string) => Record<keyof Sharers, TaskSet> {
  const places = new Map(all.map(({ id }, place) => [id, BigInt(place)]));
  const bitOf = (id: string): TaskSet => 1n << (places.get(id) ?? -1n);
  const setOf = (tasks: readonly Task[] = []): TaskSet => tasks.reduce((set, { id }) => set | bitOf(id), 0n);
  const shownSet = setOf(shown);
  const running = setOf(all.filter(({ status }) => status === 'in_progress'));
  const ordered = once(() => orderedWith(all, bitOf));
  const declarers = new Map<string, Task[]>();
  for (const task of all) {
    for (const scope of openScopes(task)) if (!declarers.get(scope)?.push(task)) declarers.set(scope, [task]);
  }
  const declarerSets = new Map([...declarers].map(([path, tasks]) => [path, setOf(tasks)]));

  return (path) => {
    const covering = [path, ...foldersAbove(path)].reduce(
      (set, at) => set | (declarerSets.get(at) ?? 0n),
      0n,
    );
    const sharing = { now: 0n, ifStarted: 0n };
    for (const { id } of declarers.get(path) ?? []) {
      const self = bitOf(id);
      // At least one of each pair has to be shown.
      const others = covering & ~self & (self & shownSet ? covering : shownSet);
      const rivals = others && others & ~(ordered().get(id) ?? 0n);
      const atOnce = self & running && rivals & running;
      if (atOnce) sharing.now |= atOnce | self;
      if (rivals !== atOnce) sharing.ifStarted |= (rivals ^ atOnce) | self;
    }
    return sharing;
  };
}

/** For each unfinished task, those that it waits for or holds up, directly or not. */
function orderedWith(tasks: readonly Task[], bitOf: (id: string) => TaskSet): Map<string, TaskSet> {
  const graph = graphOf(tasks);
  const ids = graph.inWorkOrder().map(({ id }) => id);
  const [before, after] = [new Map<string, TaskSet>(), new Map<string, TaskSet>()];
  const extend = (sets: Map<string, TaskSet>, id: string, through: string): unknown =>
    sets.set(id, (sets.get(id) ?? 0n) | (sets.get(through) ?? 0n) | bitOf(through));
  for (const id of ids) for (const blocker of graph.waitsFor(id)) extend(before, id, blocker);
  for (const id of ids.toReversed()) for (const blocker of graph.waitsFor(id)) extend(after, blocker, id);
  return new Map(ids.map((id) => [id, (before.get(id) ?? 0n) | (after.get(id) ?? 0n)]));
}

/** A completed task claims nothing any more. */
function openScopes({ status, writeScopes }: Task): string[] {
  return status === 'completed' ? [] : writeScopes;
}

interface KeyedPath {
  path: string;
  key: string;
}

/** The key puts a folder's contents straight after it (`a`, `a/b`, `a-b`), and `v9` before `v10`. */
function withSortKey(path: string): KeyedPath {
  const key = path
    .replaceAll('/', '\0')
    .replace(/\d+/g, (digits) => `${digits.padStart(12, '0')}.${digits.length}`);
  return { path, key };
}

function byKey(a: KeyedPath, b: KeyedPath): number {
  return a.key < b.key ? -1 : Number(a.key > b.key);
}

/** The deepest folder that holds both, or `a` if that holds `b`. */
function commonFolder(a: string, b: string): string {
  if (b.startsWith(`${a}/`)) return a;
  let same = 0;
  while (same < a.length && a[same] === b[same]) same += 1;
  return a.slice(0, Math.max(0, a.lastIndexOf('/', same - 1)));
}
