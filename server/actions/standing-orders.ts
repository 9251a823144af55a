/**
 * Carries out the Lead's standing orders, with no page open. An order takes two steps, and any dashboard may take
 * either at any time: dsh's revision check lets one reassignment through, the bridge runs each step's id once, and
 * the logs show what was done before a restart.
 */
import { FROM_A_PERSON } from '@/lib/session/inbox';
import {
  A_STANDING_ORDER,
  assignmentNotice,
  BY_STANDING_ORDER,
  type Action,
  type Outcome,
} from '@/lib/team/actions';
import { openBlockers } from '@/lib/team/graph';
import { failureOf } from '@/lib/team/members';
import { boardRefusal } from '@/lib/team/refusals';
import { logError } from '@/server/log-error';
import type { OrderEnding, StoredOrder } from '@/server/records/orders';
import type { Records } from '@/server/records/records';
import type { AssembledTeam } from '@/server/teams/assemble-team';
import type { TeamHub } from '@/server/teams/hub';
import { historyOf } from '@/server/teams/task-orders';
import type { Actions } from './actions';
import type { Turn } from './turn';

/** These say that the step did not reach dsh, or met a later revision, so it is tried again at the next change. */
const PASSING =
  /^(?:BRIDGE_\w+|LEAD_NOT_LOADED|NO_TEAM_SERVICE|TEAM_(?:ARCHIVED|DISABLED|TASK_STALE_REVISION|TASK_BLOCKED)|JOURNAL_UNWRITABLE)$/;

export class StandingOrders {
  /** The orders that wait in a Team's queue. */
  private readonly queued = new Set<string>();

  constructor(
    private readonly hub: TeamHub,
    private readonly records: Records,
    private readonly actions: Actions,
  ) {
    hub.changes.listen(({ topics, teamId }) => {
      if (topics.includes('board')) for (const order of records.orders.open(teamId)) this.consider(order);
    }, hub.closed);
  }

  private consider(order: StoredOrder): void {
    const team = this.queued.has(order.id) ? undefined : this.hub.assemble(order.teamId);
    if (!team || !isDue(order, team)) return;
    this.queued.add(order.id);
    const idOf = (action: Action): string =>
      `${order.id}:${'expectedRevision' in action ? action.expectedRevision : action.kind}`;
    void this.actions
      .submit(team, { actor: A_STANDING_ORDER, idOf }, (turn) => {
        this.queued.delete(order.id);
        return this.carryOut(order, turn);
      })
      .catch((error: unknown) => logError('A standing order failed', error));
  }

  private async carryOut(order: StoredOrder, turn: Turn): Promise<void> {
    const { orders } = this.records;
    // The Lead may have cancelled it in another dashboard, and only its own log shows that an owner has failed.
    await Promise.all([orders.load(), this.hub.open(order.teamId)]);
    await Promise.all(turn.team().sessions.map(({ log }) => log.refresh()));
    if (!orders.open(order.teamId).some(({ id }) => id === order.id) || !isDue(order, turn.team())) return;
    const ending = await this.steps(order, turn);
    if (ending) await orders.end(order, ending);
  }

  /** Returns nothing if the order is to be tried again. */
  private async steps(order: StoredOrder, turn: Turn): Promise<OrderEnding | undefined> {
    const { taskId, ownerId, teamId } = order;
    const { record, lead } = turn.team();
    const { taken, edited } = historyOf(order, lead.state);
    if (taken) {
      const task = lead.state.tasks.get(taskId);
      const entries = await this.records.journal.entriesOf(teamId);
      const ours = entries.find(({ id }) => id === `${order.id}:${taken.task.revision - 1}`);
      const isStillOurs =
        task?.status === 'in_progress' && task.ownerId === ownerId && taken.task.ownerId === ownerId;
      if (!ours || ours.outcome.status === 'refused' || !isStillOurs) return 'overtaken';
    } else {
      const owner = record.members.find(({ id }) => id === ownerId);
      if (edited) return 'task-changed';
      if (owner && failureOf(owner) !== undefined) return 'owner-failed';
      if (!owner?.assignable) return 'owner-gone';
      const expectedRevision = lead.state.tasks.get(taskId)?.revision ?? 0;
      const outcome = await turn.perform({ kind: 'reassign', taskId, expectedRevision, ownerId });
      await lead.log.refresh();
      // Without an answer, the log says whether it happened.
      const isMade = outcome.status === 'unconfirmed' && historyOf(order, turn.team().lead.state).taken;
      if (outcome.status !== 'applied') return isMade || willPass(outcome) ? undefined : 'refused';
    }
    return this.tell(order, turn);
  }

  private async tell({ taskId, ownerId, time }: StoredOrder, turn: Turn): Promise<OrderEnding | undefined> {
    const text = `${FROM_A_PERSON}\n${BY_STANDING_ORDER} ${assignmentNotice([taskId])}`;
    const wasTold = turn
      .team()
      .sessions.some(({ state }) =>
        [...state.messages.values()].some(
          (sent) => sent.targetId === ownerId && sent.time >= time && sent.text === text,
        ),
      );
    if (wasTold) return 'done';
    const outcome = await turn.perform({ kind: 'message', taskId, memberId: ownerId, text });
    return outcome.status === 'applied' ? 'done' : willPass(outcome) ? undefined : 'untold';
  }
}

/** It never loads a Lead, and never starts a Team that a person has stopped. */
function isDue(order: StoredOrder, { record, lead }: AssembledTeam): boolean {
  if (boardRefusal(record) || record.link.isHalted) return false;
  const { taken, edited } = historyOf(order, lead.state);
  const task = record.tasks.find(({ id }) => id === order.taskId);
  return Boolean(taken ?? edited) || (task !== undefined && openBlockers(record.tasks, task).length === 0);
}

function willPass(outcome: Outcome): boolean {
  return outcome.status === 'refused' && PASSING.test(outcome.code);
}
