/** Where a standing order stands, by what has happened to its task since it was given. */
import { isDeepEqual, pick } from 'remeda';
import type { SessionState, TaskRevision } from '@/lib/session/fold';
import type { DatedTask, StandingOrder } from '@/lib/team/model';
import type { StoredOrder } from '@/server/records/orders';

export interface OrderHistory {
  /** The first revision since the order in which the task had an owner or was deleted. */
  taken?: TaskRevision;
  /** The first in which its brief or its write scopes changed. */
  edited?: TaskRevision;
}

export function historyOf({ taskId, revision }: StoredOrder, lead: SessionState): OrderHistory {
  const [seen, ...later] = lead.revisions.get(taskId)?.filter(({ task }) => task.revision >= revision) ?? [];
  const briefOf = (one?: TaskRevision): unknown =>
    one && pick(one.task, ['subject', 'description', 'writeScopes']);
  return {
    taken: later.find(({ task }) => task.status !== 'pending'),
    edited: later.find((one) => !isDeepEqual(briefOf(one), briefOf(seen))),
  };
}

export function withOrders(
  tasks: DatedTask[],
  lead: SessionState,
  orders?: ReadonlyMap<string, StoredOrder>,
): DatedTask[] {
  if (!orders) return tasks;
  return tasks.map((task) => {
    const stored = orders.get(task.id);
    const order = stored && shownOrder(stored, task, lead);
    return order ? { ...task, order } : task;
  });
}

function shownOrder(stored: StoredOrder, task: DatedTask, lead: SessionState): StandingOrder | undefined {
  const { id, ownerId, time: since, ended } = stored;
  const { taken, edited } = historyOf(stored, lead);
  const order = { id, ownerId, since };
  const why = ended?.how;
  if (why === 'done' || why === 'cancelled' || why === 'overtaken') return undefined;
  if (taken && (why !== 'untold' || task.revision > taken.task.revision)) return undefined;
  if (edited && (!why || why === 'task-changed'))
    return { ...order, trouble: { why: 'task-changed', since: edited.time } };
  return ended && why ? { ...order, trouble: { why, since: ended.time } } : order;
}
