/** Questions about the dependency graph. Nothing here recurses, so a long chain is safe. */
import type { TaskRecord } from './events';

export interface TaskGraph<T extends TaskRecord> {
  get: (id: string) => T | undefined;
  /** Everything that a task waits for, directly or not. */
  upstream: (id: string) => Set<string>;
  /** Everything that waits for a task, directly or not. */
  downstream: (id: string) => Set<string>;
  /** The unfinished tasks that cannot start before this one is completed. */
  heldUpBy: (id: string) => Set<string>;
  /** The unfinished tasks that have to be completed before this one can start. */
  waitedForBy: (id: string) => Set<string>;
  /** The tasks that become ready as soon as this one is completed. */
  unlockedBy: (id: string) => T[];
  /** The tasks that can be worked on now, and that this one is in the end waiting for. */
  rootBlockers: (id: string) => T[];
  /** The longest chain of unfinished tasks, by count, first task first. Empty if none waits for another. */
  criticalPath: () => T[];
  /** The chain from `fromId` through its blockers to `toId`, if there is one. */
  chain: (fromId: string, toId: string) => string[] | undefined;
}

export function graphOf<T extends TaskRecord>(tasks: readonly T[]): TaskGraph<T> {
  const byId = new Map(tasks.map((task) => [task.id, task]));
  const dependents = new Map(tasks.map(({ id }) => [id, [] as string[]]));
  for (const { id, blockedBy } of tasks)
    for (const blockerId of blockedBy) dependents.get(blockerId)?.push(id);

  const tasksOf = (ids: Iterable<string>): T[] => [...ids].flatMap((id) => byId.get(id) ?? []);
  const isPending = (id: string): boolean => byId.get(id)?.status === 'pending';
  const blockersOf = (id: string): string[] => byId.get(id)?.blockedBy ?? [];
  const dependentsOf = (id: string): string[] => dependents.get(id) ?? [];
  // A task that has started no longer waits, whatever has happened to its blockers since.
  const waitsFor = (id: string): string[] =>
    isPending(id) ? blockersOf(id).filter((blocker) => byId.get(blocker)?.status !== 'completed') : [];
  const waitingOn = (id: string): string[] =>
    byId.get(id)?.status === 'completed' ? [] : dependentsOf(id).filter(isPending);

  function criticalPath(): T[] {
    const open = tasks.filter(({ status }) => status !== 'completed').map(({ id }) => id);
    const unmet = new Map(open.map((id) => [id, waitsFor(id).length]));
    // Tasks join the queue level by level, so each one's last blocker to leave it is its deepest.
    const queue = open.filter((id) => unmet.get(id) === 0);
    const deepestBlocker = new Map<string, string>();
    for (const id of queue) {
      for (const next of waitingOn(id)) {
        deepestBlocker.set(next, id);
        unmet.set(next, (unmet.get(next) ?? 0) - 1);
        if (unmet.get(next) === 0) queue.push(next);
      }
    }
    const path = trail(deepestBlocker, queue.at(-1));
    return path.length > 1 ? tasksOf(path) : [];
  }

  return {
    get: (id) => byId.get(id),
    upstream: (id) => new Set(search(id, blockersOf).keys()),
    downstream: (id) => new Set(search(id, dependentsOf).keys()),
    heldUpBy: (id) => new Set(search(id, waitingOn).keys()),
    waitedForBy: (id) => new Set(search(id, waitsFor).keys()),
    unlockedBy: (id) => tasksOf(waitingOn(id).filter((next) => waitsFor(next).length === 1)),
    rootBlockers: (id) =>
      tasksOf([...search(id, waitsFor).keys()].filter((blocker) => waitsFor(blocker).length === 0)),
    criticalPath,
    chain(fromId, toId) {
      const cameFrom = search(fromId, blockersOf);
      return fromId === toId || cameFrom.has(toId) ? trail(cameFrom, toId) : undefined;
    },
  };
}

/** Every task that can be reached from `startId`, with the one that it was reached from. */
function search(startId: string, next: (id: string) => string[]): Map<string, string> {
  const cameFrom = new Map<string, string>();
  const queue = [startId];
  for (const id of queue) {
    for (const reached of next(id)) {
      if (reached === startId || cameFrom.has(reached)) continue;
      cameFrom.set(reached, id);
      queue.push(reached);
    }
  }
  return cameFrom;
}

function trail(cameFrom: ReadonlyMap<string, string>, endId: string | undefined): string[] {
  const ids: string[] = [];
  for (let id = endId; id !== undefined; id = cameFrom.get(id)) ids.push(id);
  return ids.reverse();
}

/** A task's own blockers that are not completed, whatever its status. */
export function openBlockers(tasks: readonly TaskRecord[], task: TaskRecord): string[] {
  return task.blockedBy.filter((id) => tasks.find((other) => other.id === id)?.status !== 'completed');
}
