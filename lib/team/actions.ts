/** What an operator can ask of dsh, and what the journal remembers of it. */
import { z } from 'zod';

export const MAX_REASON_LENGTH = 2000;
const id = z.string().min(1).max(512);

export const teamRefSchema = z.object({ teamId: id });
export const taskRefSchema = teamRefSchema.extend({ taskId: id });

export const reassignRequestSchema = taskRefSchema.extend({
  expectedRevision: z.int().positive(),
  ownerId: id.nullable(),
  notify: z.boolean().default(false),
  interrupt: z.boolean().default(false),
  reason: z.string().trim().max(MAX_REASON_LENGTH).optional(),
});
export type ReassignRequest = z.infer<typeof reassignRequestSchema>;

export const actionSchema = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('reassign'),
    taskId: z.string(),
    expectedRevision: z.number(),
    ownerId: z.string().nullable(),
    reason: z.string().optional(),
  }),
  z.object({ kind: z.literal('interrupt'), taskId: z.string().optional(), memberId: z.string() }),
  z.object({
    kind: z.literal('message'),
    taskId: z.string().optional(),
    memberId: z.string(),
    text: z.string(),
  }),
  z.object({ kind: z.literal('enable-team') }),
]);
export type Action = z.infer<typeof actionSchema>;

export const outcomeSchema = z.discriminatedUnion('status', [
  z.object({
    status: z.literal('applied'),
    revision: z.number().optional(),
    messageId: z.string().optional(),
  }),
  z.object({ status: z.literal('refused'), code: z.string(), message: z.string() }),
  z.object({ status: z.literal('unconfirmed') }),
]);
export type Outcome = z.infer<typeof outcomeSchema>;

export interface JournalEntry {
  id: string;
  time: number;
  teamId: string;
  action: Action;
  outcome: Outcome;
}

/** An interrupt or a message that goes with a reassignment. Each can fail by itself. */
export interface FollowUp {
  kind: 'interrupt' | 'message';
  memberId: string;
  outcome: Outcome;
}
