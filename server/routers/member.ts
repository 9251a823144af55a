import { memberRefSchema, messageTextSchema } from '@/lib/team/action-schemas';
import { FROM_A_PERSON } from '@/lib/team/actions';
import { router } from './trpc';
import { writeProcedure } from './write';

export const memberRouter = router({
  message: writeProcedure
    .input(memberRefSchema.extend({ text: messageTextSchema }))
    .mutation(({ ctx, input: { memberId, text } }) =>
      ctx.act({ kind: 'message', memberId, text: `${FROM_A_PERSON}\n${text}` }),
    ),

  interrupt: writeProcedure
    .input(memberRefSchema)
    .mutation(({ ctx, input: { memberId } }) => ctx.act({ kind: 'interrupt', memberId })),
});
