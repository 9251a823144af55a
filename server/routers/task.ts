import * as z from 'zod';
import {
  handOverRequestSchema,
  reassignRequestSchema,
  revisionRefSchema,
  taskFieldsSchema,
  taskRefSchema,
  teamRefSchema,
} from '@/lib/team/action-schemas';
import type { Transition } from '@/lib/team/actions';
import type { TeamRecord } from '@/lib/team/model';
import { orderRefusal, refusal, teamRefusal, type Refusal } from '@/lib/team/refusals';
import { changeTask } from '@/server/actions/change-task';
import { handOver, reassign } from '@/server/actions/handover';
import { editTask, trueTextOf } from '@/server/actions/task-text';
import { actionError, requireTeam, router, teamActionProcedure, teamReaderProcedure } from './trpc';
import { writeProcedure } from './write';

const blockedBy = z.array(z.string());

// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- tRPC infers a procedure's type.
const transition = (kind: Transition) =>
  writeProcedure
    .input(revisionRefSchema)
    .mutation(({ ctx, input: { taskId, expectedRevision } }) =>
      ctx.change((turn) => changeTask(turn, { kind, taskId, expectedRevision })),
    );

function orderObstacle(
  team: TeamRecord,
  taskId: string,
  revision: number,
  ownerId: string | null,
): Refusal | undefined {
  const task = team.tasks.find(({ id }) => id === taskId);
  if (team.archived || team.link.state === 'copy') return teamRefusal(team);
  if (!task) return refusal('TEAM_TASK_NOT_FOUND');
  if (task.revision !== revision) return refusal('TEAM_TASK_STALE_REVISION');
  return ownerId === null ? undefined : orderRefusal(team, task, ownerId);
}

export const taskRouter = router({
  /** Every revision, oldest first. A deleted task keeps its history. */
  revisions: teamReaderProcedure.input(taskRefSchema).query(async ({ ctx, input }) => {
    const { lead } = requireTeam(await ctx.hub.open(input.teamId));
    return lead.state.revisions.get(input.taskId) ?? [];
  }),

  reassign: writeProcedure
    .input(reassignRequestSchema)
    .mutation(({ ctx, input }) => ctx.change((turn) => reassign(turn, input))),

  reassignMany: writeProcedure
    .input(handOverRequestSchema)
    .mutation(({ ctx, input }) => ctx.inTurn((turn) => handOver(turn, input))),

  /** Stores a standing order, or with a null owner, cancels it. It waits its turn, so a cancelled one never runs. */
  assignWhenReady: writeProcedure
    .input(reassignRequestSchema.pick({ teamId: true, taskId: true, expectedRevision: true, ownerId: true }))
    .mutation(({ ctx, input: { teamId, taskId, expectedRevision: revision, ownerId } }) =>
      ctx.inTurn(async (turn) => {
        const { orders } = ctx.records;
        await Promise.all([turn.team().lead.log.refresh(), orders.load()]);
        const why = orderObstacle(turn.team().record, taskId, revision, ownerId);
        if (why) throw actionError({ status: 'refused', ...why });
        const standing = orders.of(teamId)?.get(taskId);
        if (ownerId !== null) await orders.give({ teamId, taskId, ownerId, revision });
        else if (standing) await orders.end(standing, 'cancelled');
        return { taskId, ownerId };
      }),
    ),

  create: writeProcedure
    .input(
      teamRefSchema.extend({
        ...taskFieldsSchema.shape,
        writeScopes: taskFieldsSchema.shape.writeScopes.default([]),
        blockedBy: blockedBy.default([]),
      }),
    )
    .mutation(({ ctx, input: { teamId: _teamId, requestId: _requestId, ...fields } }) =>
      ctx.change((turn) => changeTask(turn, { kind: 'create', ...fields })),
    ),

  /** One revision's subject and description with no masks, to start an edit from. */
  text: teamActionProcedure
    .input(taskRefSchema.extend({ revision: z.int().positive() }))
    .query(async ({ ctx, input: { taskId, revision } }) => {
      const text = await trueTextOf(ctx.team, taskId, revision);
      if ('code' in text) throw actionError({ status: 'refused', ...text });
      return text;
    }),

  edit: writeProcedure
    .input(
      revisionRefSchema.extend({ ...taskFieldsSchema.partial().shape, asTyped: z.boolean().default(false) }),
    )
    .mutation(({ ctx, input: { teamId: _teamId, requestId: _requestId, ...request } }) =>
      ctx.change((turn) => editTask(turn, request)),
    ),

  setDependencies: writeProcedure
    .input(revisionRefSchema.extend({ blockedBy }))
    .mutation(({ ctx, input: { teamId: _teamId, requestId: _requestId, ...change } }) =>
      ctx.change((turn) => changeTask(turn, { kind: 'set_dependencies', ...change })),
    ),

  release: transition('release'),
  complete: transition('complete'),
  reopen: transition('reopen'),
  delete: transition('delete'),
});
