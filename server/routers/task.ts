import * as z from 'zod';
import {
  reassignRequestSchema,
  revisionRefSchema,
  taskFieldsSchema,
  taskRefSchema,
  teamRefSchema,
} from '@/lib/team/action-schemas';
import type { Transition } from '@/lib/team/actions';
import { changeTask, reassign } from '@/server/actions/change-task';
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

export const taskRouter = router({
  /** Every revision, oldest first. A deleted task keeps its history. */
  revisions: teamReaderProcedure.input(taskRefSchema).query(async ({ ctx, input }) => {
    const { lead } = requireTeam(await ctx.hub.open(input.teamId));
    return lead.state.revisions.get(input.taskId) ?? [];
  }),

  reassign: writeProcedure
    .input(reassignRequestSchema)
    .mutation(({ ctx, input }) => ctx.change((turn) => reassign(turn, input))),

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
