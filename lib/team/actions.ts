/** What an operator can ask of dsh, and what the journal remembers of it. */
import { z } from 'zod';

export const MAX_REASON_LENGTH = 2000;
export const MAX_MESSAGE_LENGTH = 8000;
/** dsh's own limits. */
export const MAX_SUBJECT_LENGTH = 200;
export const MAX_DESCRIPTION_LENGTH = 16_384;

export const TRANSITIONS = ['release', 'complete', 'reopen', 'delete'] as const;
export type Transition = (typeof TRANSITIONS)[number];

/** dsh attributes a message to the Lead agent or to its own user, so the text has to say who sent it. */
export const FROM_A_PERSON = 'This is from a person using the Team dashboard, not from an agent.';

export function assignmentNotice(taskId: string): string {
  return `${taskId} is now assigned to you. Read it with team_task_get, and start on it.`;
}

const id = z.string().min(1).max(512);
const ids = z.array(z.string());

export const teamRefSchema = z.object({ teamId: id });
export const taskRefSchema = teamRefSchema.extend({ taskId: id });
export const memberRefSchema = teamRefSchema.extend({ memberId: id });
export const sessionRefSchema = teamRefSchema.extend({ sessionId: id });
export const revisionRefSchema = taskRefSchema.extend({ expectedRevision: z.int().positive() });
export const messageTextSchema = z.string().trim().min(1).max(MAX_MESSAGE_LENGTH);

/** dsh checks their content. */
export const taskFieldsSchema = z.object({ subject: z.string(), description: z.string(), writeScopes: ids });
export type TaskFields = z.infer<typeof taskFieldsSchema>;

export const reassignRequestSchema = revisionRefSchema.extend({
  ownerId: id.nullable(),
  notify: z.boolean().default(false),
  notifyLead: z.boolean().default(false),
  interrupt: z.boolean().default(false),
  reason: z.string().trim().max(MAX_REASON_LENGTH).optional(),
});
export type ReassignRequest = z.infer<typeof reassignRequestSchema>;

const onRevision = { taskId: z.string(), expectedRevision: z.number() };
const onMember = { taskId: z.string().optional(), memberId: z.string() };

export const actionSchema = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('reassign'),
    ...onRevision,
    ownerId: z.string().nullable(),
    reason: z.string().optional(),
  }),
  z.object({ kind: z.literal('create'), ...taskFieldsSchema.shape, blockedBy: ids }),
  z.object({ kind: z.literal('edit'), ...onRevision, ...taskFieldsSchema.partial().shape }),
  z.object({ kind: z.literal('set_dependencies'), ...onRevision, blockedBy: ids }),
  z.object({ kind: z.enum(TRANSITIONS), ...onRevision }),
  z.object({ kind: z.literal('interrupt'), ...onMember }),
  z.object({ kind: z.literal('message'), ...onMember, text: z.string() }),
  z.object({ kind: z.literal('enable-team') }),
  // These two go to a root session, which may be a neighbour's.
  z.object({ kind: z.literal('note'), sessionId: z.string(), text: z.string() }),
  z.object({ kind: z.literal('resume'), sessionId: z.string() }),
]);
export type Action = z.infer<typeof actionSchema>;

/** What the operator typed for an action, if anything. */
export function operatorWords(action: Action): string | undefined {
  if ('text' in action) return action.text.replace(FROM_A_PERSON, '').trim();
  return 'reason' in action ? action.reason : undefined;
}

export const outcomeSchema = z.discriminatedUnion('status', [
  z.object({
    status: z.literal('applied'),
    taskId: z.string().optional(),
    revision: z.number().optional(),
    messageId: z.string().optional(),
  }),
  z.object({ status: z.literal('refused'), code: z.string(), message: z.string() }),
  /** `cause` is dsh's error, if it failed part of the way through. */
  z.object({ status: z.literal('unconfirmed'), cause: z.string().optional() }),
]);
export type Outcome = z.infer<typeof outcomeSchema>;
export type Failure = Exclude<Outcome, { status: 'applied' }>;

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
