import * as z from 'zod';
import {
  reassignRequestSchema,
  revisionRefSchema,
  taskFieldsSchema,
  taskRefSchema,
  teamRefSchema,
} from '@/lib/team/action-schemas';
import type { Transition } from '@/lib/team/actions';
import { changeTask, reassign, type TaskResult } from '@/server/actions/change-task';
import { planEdit, trueTextOf } from '@/server/actions/task-text';
import { actionError, requireTeam, router, teamActionProcedure, teamReaderProcedure } from './trpc';

const blockedBy = z.array(z.string());

function taskOf<T>(result: TaskResult<T>): T {
  if ('failure' in result) throw actionError(result.failure);
  return result.task;
}

// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- tRPC infers a procedure's type.
const transition = (kind: Transition) =>
  teamActionProcedure
    .input(revisionRefSchema)
    .mutation(async ({ ctx, input: { taskId, expectedRevision } }) =>
      taskOf(await changeTask(ctx, ctx.team, { kind, taskId, expectedRevision })),
    );

export const taskRouter = router({
  /** Every revision, oldest first. A deleted task keeps its history. */
  revisions: teamReaderProcedure.input(taskRefSchema).query(async ({ ctx, input }) => {
    const { lead } = requireTeam(await ctx.hub.open(input.teamId));
    return lead.state.revisions.get(input.taskId) ?? [];
  }),

  reassign: teamActionProcedure
    .input(reassignRequestSchema)
    .mutation(async ({ ctx, input }) => taskOf(await reassign(ctx, ctx.team, input))),

  create: teamActionProcedure
    .input(
      teamRefSchema.extend({
        ...taskFieldsSchema.shape,
        writeScopes: taskFieldsSchema.shape.writeScopes.default([]),
        blockedBy: blockedBy.default([]),
      }),
    )
    .mutation(async ({ ctx, input: { teamId: _teamId, ...fields } }) =>
      taskOf(await changeTask(ctx, ctx.team, { kind: 'create', ...fields })),
    ),

  /** One revision's subject and description with no masks, to start an edit from. */
  text: teamActionProcedure
    .input(taskRefSchema.extend({ revision: z.int().positive() }))
    .query(async ({ ctx, input: { taskId, revision } }) => {
      const text = await trueTextOf(ctx.team, taskId, revision);
      if ('code' in text) throw actionError({ status: 'refused', ...text });
      return text;
    }),

  edit: teamActionProcedure
    .input(
      revisionRefSchema.extend({ ...taskFieldsSchema.partial().shape, asTyped: z.boolean().default(false) }),
    )
    .mutation(async ({ ctx, input: { teamId: _teamId, ...request } }) => {
      const { taskId, expectedRevision } = request;
      const { fields, objection } = await planEdit(ctx.team, request);
      return taskOf(
        await changeTask(ctx, ctx.team, { kind: 'edit', taskId, expectedRevision, ...fields }, objection),
      );
    }),

  setDependencies: teamActionProcedure
    .input(revisionRefSchema.extend({ blockedBy }))
    .mutation(async ({ ctx, input: { teamId: _teamId, ...change } }) =>
      taskOf(await changeTask(ctx, ctx.team, { kind: 'set_dependencies', ...change })),
    ),

  release: transition('release'),
  complete: transition('complete'),
  reopen: transition('reopen'),
  delete: transition('delete'),
});
