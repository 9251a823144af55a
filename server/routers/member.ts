import { memberRefSchema, messageTextSchema } from '@/lib/team/action-schemas';
import { FROM_A_PERSON } from '@/lib/team/actions';
import { act, router, teamActionProcedure } from './trpc';

export const memberRouter = router({
  message: teamActionProcedure
    .input(memberRefSchema.extend({ text: messageTextSchema }))
    .mutation(({ ctx, input: { memberId, text } }) =>
      act(ctx, { kind: 'message', memberId, text: `${FROM_A_PERSON}\n${text}` }),
    ),

  interrupt: teamActionProcedure
    .input(memberRefSchema)
    .mutation(({ ctx, input: { memberId } }) => act(ctx, { kind: 'interrupt', memberId })),
});
