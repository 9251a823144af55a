/** The Lead agent's approvals and questions. */
import * as z from 'zod';
import { answerSchema, teamRefSchema } from '@/lib/team/action-schemas';
import { exactRequest, maskedRequest } from '@/server/bridge/requests';
import type { OpenRequest } from '@/plugin/contract';
import type { AssembledTeam } from '@/server/teams/assemble-team';
import { refuse, router, teamActionProcedure } from './trpc';
import { writeProcedure } from './write';

const requestRefSchema = teamRefSchema.extend({ id: z.string().min(1).max(1024) });

function openRequest({ record, lead }: AssembledTeam, id: string): OpenRequest | undefined {
  const requests = lead.source.reach(record.id).connection?.presence?.requests;
  return requests?.find((request) => request.id === id && request.agentId === record.id);
}

export const leadRouter = router({
  /** With no masks, for a mask could hide part of what is being approved. */
  request: teamActionProcedure.input(requestRefSchema).query(({ ctx, input }) => {
    const request = openRequest(ctx.team, input.id);
    if (!request) throw refuse('REQUEST_GONE');
    return exactRequest(request);
  }),

  answer: writeProcedure
    .input(requestRefSchema.extend(answerSchema.shape))
    .mutation(({ ctx, input: { id, approve, answers } }) => {
      if ((approve === undefined) === (answers === undefined)) throw refuse('ANSWER_DOES_NOT_FIT');
      const waiting = ctx.team.record.members[0]?.waiting;
      const request = openRequest(ctx.team, id);
      const asked = waiting?.id === id ? waiting : request && { ...maskedRequest(request), since: undefined };
      const subject = [asked?.command, asked?.text].filter(Boolean).join(' — ');
      return ctx.act({ kind: 'answer', requestId: id, subject, askedAt: asked?.since, approve, answers });
    }),
});
