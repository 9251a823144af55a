import * as z from 'zod';
import { FROM_A_PERSON } from '@/lib/session/inbox';
import { memberRefSchema, messageTextSchema, teamRefSchema } from '@/lib/team/action-schemas';
import { MAX_NAME_LENGTH, TEAMMATE_NAME } from '@/lib/team/actions';
import { feedOf } from '@/server/review/feed-of';
import { router, teamActionProcedure, teamReaderProcedure, requireTeam } from './trpc';
import { writeProcedure } from './write';

const newMemberSchema = teamRefSchema.extend({
  name: z
    .string()
    .max(MAX_NAME_LENGTH)
    .regex(TEAMMATE_NAME, 'A name has small letters and digits, with single hyphens between them.'),
  prompt: messageTextSchema,
  model: z.string().min(1).max(512).optional(),
  reasoningEffort: z.string().min(1).max(512).optional(),
});

export const memberRouter = router({
  message: writeProcedure
    .input(memberRefSchema.extend({ text: messageTextSchema }))
    .mutation(({ ctx, input: { memberId, text } }) =>
      ctx.act({ kind: 'message', memberId, text: `${FROM_A_PERSON}\n${text}` }),
    ),

  interrupt: writeProcedure
    .input(memberRefSchema)
    .mutation(({ ctx, input: { memberId } }) => ctx.act({ kind: 'interrupt', memberId })),

  add: writeProcedure
    .input(newMemberSchema)
    .mutation(async ({ ctx, input: { name, prompt, model, reasoningEffort } }) => {
      const added = await ctx.act({
        kind: 'add-member',
        name,
        text: `${FROM_A_PERSON}\n${prompt}`,
        model,
        reasoningEffort,
      });
      // The caller may give it a task next.
      await ctx.team.lead.log.refresh();
      return added;
    }),

  /** The models that a new teammate can be given. There are none while no dsh is connected. */
  models: teamActionProcedure.query(
    ({ ctx: { team } }) => team.lead.source.reach(team.record.id).connection?.listModels() ?? [],
  ),

  /** What a member has said and done, newest first. `nextCursor` leads to what is older. */
  feed: teamReaderProcedure
    .input(
      memberRefSchema.extend({
        cursor: z.int().nonnegative().nullish(),
        limit: z.int().min(1).max(200).default(30),
      }),
    )
    .query(async ({ ctx, input: { teamId, memberId, cursor, limit } }) => {
      const team = requireTeam(await ctx.hub.open(teamId));
      const page = await feedOf(ctx, team, memberId, { before: cursor ?? undefined, limit });
      if (ctx.access.role === 'lead') return page;
      // What a person typed into dsh is the Lead's own, as in a bundle.
      return {
        ...page,
        entries: page.entries.filter(({ step }) => step.kind !== 'said' || step.by === 'agent'),
      };
    }),
});
