/** How a procedure changes dsh: as a person, through `Actions`. */
import { requestIdSchema, teamRefSchema } from '@/lib/team/action-schemas';
import { A_PERSON, type Action } from '@/lib/team/actions';
import type { TaskResult } from '@/server/actions/change-task';
import type { Turn } from '@/server/actions/turn';
import { actionError, teamActionProcedure } from './trpc';

export const writeProcedure = teamActionProcedure
  .input(teamRefSchema.extend({ requestId: requestIdSchema }))
  .use(({ ctx: { actions, team }, input: { requestId }, next }) => {
    const asker = { actor: A_PERSON, requestId };

    /** Runs steps that end in a changed task, and throws unless dsh accepts the change. */
    async function change<T>(steps: (turn: Turn) => Promise<TaskResult<T>>): Promise<T> {
      const result = await actions.submit(team, asker, steps);
      if ('failure' in result) throw actionError(result.failure);
      return result.task;
    }

    /** Performs an action that changes no task, and throws unless dsh accepts it. */
    async function act(action: Action): Promise<{ messageId?: string }> {
      const outcome = await actions.submit(team, asker, (turn) => turn.perform(action));
      if (outcome.status !== 'applied') throw actionError(outcome);
      return { messageId: outcome.messageId };
    }

    return next({ ctx: { change, act } });
  });
