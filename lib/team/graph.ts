/** Questions about the dependency graph. Nothing here recurses, so a long chain is safe. */
import { firstBy, once } from 'remeda';
import type { TaskRecord } from '@/lib/session/events';

export interface TaskGraph<T extends TaskRecord> {
  get: (id: string) => T | undefined;
  /** Everything that a task waits for, directly or not. */
  upstream: (id: string) => Set<string>;
  /** Everything that waits for a task, directly or not. */
  downstream: (id: string) => Set<string>;
  /** The unfinished tasks that cannot start before this one is completed. Given several, those of any of them. */
  heldUpBy: (ids: string | string[]) => Set<string>;
  /** The unfinished tasks that have to be completed before this one can start. */
  waitedForBy: (id: string) => Set<string>;
  /** The tasks that become ready as soon as this one is completed. */
  unlockedBy: (id: string) => T[];
  /** The tasks that name this one as a blocker, and have started or are completed. */
  builtOn: (id: string) => T[];
  /** The tasks that can be worked on now, and that this one is in the end waiting for. */
  rootBlockers: (id: string) => T[];
  /** The longest chain of unfinished tasks, by count, first task first. Empty if none waits for another. */
  criticalPath: () => T[];
  /** The unfinished tasks, each after all that it waits for. */
  inWorkOrder: () => T[];
  /** The blockers that a task is still waiting for. */
  waitsFor: (id: string) => string[];
  /** The chain from `fromId` through its blockers to `toId`, if there is one. */
  chain: (fromId: string, toId: string) => string[] | undefined;
}

const graphs = new WeakMap<readonly TaskRecord[], TaskGraph<TaskRecord>>();

/** Everything that asks about one list of tasks shares one graph, so the list must not be changed afterwards. */
export function graphOf<T extends TaskRecord>(tasks: readonly T[]): TaskGraph<T> {
  const graph = graphs.get(tasks) ?? buildGraph(tasks);
  graphs.set(tasks, graph);
  return graph as TaskGraph<T>;
}

function buildGraph<T extends TaskRecord>(tasks: readonly T[]): TaskGraph<T> {
  // Most updates ask the graph nothing, so each part is worked out when it is first needed.
  const byId = once(() => new Map(tasks.map((task) => [task.id, task])));
  const dependents = once(() => {
    const lists = new Map(tasks.map(({ id }) => [id, [] as string[]]));
    for (const { id, blockedBy } of tasks) for (const blockerId of blockedBy) lists.get(blockerId)?.push(id);
    return lists;
  });

  const get = (id: string): T | undefined => byId().get(id);
  const tasksOf = (ids: Iterable<string>): T[] => [...ids].map(get).filter((task) => task !== undefined);
  const isPending = (id: string): boolean => get(id)?.status === 'pending';
  const blockersOf = (id: string): string[] => get(id)?.blockedBy ?? [];
  const dependentsOf = (id: string): string[] => dependents().get(id) ?? [];
  // A task that has started no longer waits, whatever has happened to its blockers since.
  const waits = new Map<string, string[]>();
  function waitsFor(id: string): string[] {
    if (!isPending(id)) return [];
    const open = waits.get(id) ?? blockersOf(id).filter((blocker) => get(blocker)?.status !== 'completed');
    waits.set(id, open);
    return open;
  }
  const waitingOn = (id: string): string[] =>
    get(id)?.status === 'completed' ? [] : dependentsOf(id).filter(isPending);

  const workOrder = once(() => {
    const open = tasks.filter(({ status }) => status !== 'completed').map(({ id }) => id);
    const unmet = new Map(open.map((id) => [id, waitsFor(id).length]));
    // Tasks join the queue level by level, so a later blocker is never less deep. Of equals, the first counts.
    const queue = open.filter((id) => unmet.get(id) === 0);
    const deepestBlocker = new Map<string, string>();
    const depths = new Map<string, number>();
    for (const id of queue) {
      for (const next of waitingOn(id)) {
        const depth = (depths.get(id) ?? 0) + 1;
        if (depth !== depths.get(next)) deepestBlocker.set(next, id);
        depths.set(next, depth);
        unmet.set(next, (unmet.get(next) ?? 0) - 1);
        if (unmet.get(next) === 0) queue.push(next);
      }
    }
    return { queue, deepestBlocker, deepest: firstBy(queue, [(id) => depths.get(id) ?? 0, 'desc']) };
  });

  // One pass serves every task, where a search from each would be quadratic on a chain.
  const rootsById = once(() => {
    const roots = new Map<string, string[]>();
    for (const id of workOrder().queue) {
      const [first = [], ...others] = new Set(waitsFor(id).map((blocker) => roots.get(blocker) ?? [blocker]));
      if (first.length > 0) roots.set(id, others.length > 0 ? [...new Set(first.concat(...others))] : first);
    }
    return roots;
  });

  return {
    get,
    waitsFor,
    upstream: (id) => new Set(search(id, blockersOf).keys()),
    downstream: (id) => new Set(search(id, dependentsOf).keys()),
    heldUpBy: (ids) => new Set(search(ids, waitingOn).keys()),
    waitedForBy: (id) => new Set(search(id, waitsFor).keys()),
    unlockedBy: (id) => tasksOf(waitingOn(id).filter((next) => waitsFor(next).length === 1)),
    builtOn: (id) => tasksOf(dependentsOf(id).filter((next) => !isPending(next))),
    rootBlockers: (id) => tasksOf(rootsById().get(id) ?? []),
    inWorkOrder: () => tasksOf(workOrder().queue),
    criticalPath() {
      const { deepest, deepestBlocker } = workOrder();
      const path = trail(deepestBlocker, deepest);
      return path.length > 1 ? tasksOf(path) : [];
    },
    chain(fromId, toId) {
      const cameFrom = search(fromId, blockersOf);
      return fromId === toId || cameFrom.has(toId) ? trail(cameFrom, toId) : undefined;
    },
  };
}

/** Every task that can be reached from `start`, with the one that it was reached from. */
function search(start: string | string[], next: (id: string) => string[]): Map<string, string> {
  const cameFrom = new Map<string, string>();
  const queue = [start].flat();
  for (const id of queue) {
    for (const reached of next(id)) {
      if (reached === start || cameFrom.has(reached)) continue;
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
  const statusById = new Map(tasks.map(({ id, status }) => [id, status]));
  return task.blockedBy.filter((id) => statusById.get(id) !== 'completed');
}
