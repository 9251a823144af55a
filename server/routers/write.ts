/** How a procedure changes dsh: as a person, through `Actions`. */
import { pick } from 'remeda';
import { requestIdSchema, teamRefSchema } from '@/lib/team/action-schemas';
import { A_PERSON, type Action } from '@/lib/team/actions';
import type { TaskResult } from '@/server/actions/change-task';
import type { Turn } from '@/server/actions/turn';
import { actionError, teamActionProcedure } from './trpc';

export const writeProcedure = teamActionProcedure
  .input(teamRefSchema.extend({ requestId: requestIdSchema }))
  .use(({ ctx: { actions, team }, input: { requestId }, next }) => {
    const asker = { actor: A_PERSON, requestId };

    const inTurn = <T>(steps: (turn: Turn) => Promise<T>): Promise<T> => actions.submit(team, asker, steps);

    /** Runs steps that end in a changed task, and throws unless dsh accepts the change. */
    async function change<T>(steps: (turn: Turn) => Promise<TaskResult<T>>): Promise<T> {
      const result = await inTurn(steps);
      if ('failure' in result) throw actionError(result.failure);
      return result.task;
    }

    /** Performs an action that changes no task, and throws unless dsh accepts it. */
    async function act(
      action: Action,
    ): Promise<{ messageId?: string; memberId?: string; wasIdle?: boolean }> {
      const outcome = await inTurn((turn) => turn.perform(action));
      if (outcome.status !== 'applied') throw actionError(outcome);
      return pick(outcome, ['messageId', 'memberId', 'wasIdle']);
    }

    return next({ ctx: { inTurn, change, act } });
  });
