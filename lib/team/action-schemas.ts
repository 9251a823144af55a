/** The shapes of actions and outcomes. They are apart from `actions.ts`, so that the pages do not load zod. */
import * as z from 'zod';
import { MAX_HANDED_OVER, MAX_MESSAGE_LENGTH, MAX_REASON_LENGTH, TRANSITIONS } from './actions';

const id = z.string().min(1).max(512);
const ids = z.array(z.string());

export const teamRefSchema = z.object({ teamId: id });
export const taskRefSchema = teamRefSchema.extend({ taskId: id });
export const memberRefSchema = teamRefSchema.extend({ memberId: id });
export const sessionRefSchema = teamRefSchema.extend({ sessionId: id });
export const revisionRefSchema = taskRefSchema.extend({ expectedRevision: z.int().positive() });

/** A request that is repeated under the same id acts once. */
export const requestIdSchema = z.string().min(1).max(128).optional();

/** What a person types is not even trimmed, because its first line may be indented. */
export const nonBlankText = z.string().regex(/\S/, 'It cannot be blank.');
export const optionalText = (maxLength: number): z.ZodType<string, string> =>
  z
    .string()
    .max(maxLength)
    .transform((text) => (text.trim() === '' ? '' : text));
export const messageTextSchema = nonBlankText.max(MAX_MESSAGE_LENGTH);

/** dsh checks their content. */
export const taskFieldsSchema = z.object({ subject: z.string(), description: z.string(), writeScopes: ids });

export const reassignRequestSchema = revisionRefSchema.extend({
  ownerId: id.nullable(),
  notify: z.boolean().default(false),
  notifyLead: z.boolean().default(false),
  interrupt: z.boolean().default(false),
  reason: optionalText(MAX_REASON_LENGTH).optional(),
});

export const handOverRequestSchema = reassignRequestSchema
  .omit({ taskId: true, expectedRevision: true })
  .extend({
    tasks: z
      .array(revisionRefSchema.omit({ teamId: true }))
      .min(1)
      .max(MAX_HANDED_OVER),
  });

export const answerSchema = z.object({
  approve: z.boolean().optional(),
  answers: z
    .array(z.object({ id: z.string(), selected: ids, custom: z.string().max(MAX_MESSAGE_LENGTH).optional() }))
    .optional(),
});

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
  z.object({ kind: z.literal('stop-team') }),
  z.object({
    kind: z.literal('add-member'),
    name: z.string(),
    text: z.string(),
    model: z.string().optional(),
    reasoningEffort: z.string().optional(),
  }),
  // `subject` is what was asked, and `askedAt` is when the Lead's log has it.
  z.object({
    kind: z.literal('answer'),
    requestId: z.string(),
    subject: z.string(),
    askedAt: z.number().optional(),
    ...answerSchema.shape,
  }),
  // These two go to a root session, which may be a neighbour's.
  z.object({ kind: z.literal('note'), sessionId: z.string(), text: z.string() }),
  z.object({ kind: z.literal('resume'), sessionId: z.string() }),
]);

export const journalActorSchema = z.object({ kind: z.enum(['person', 'standing-order']) });

export const outcomeSchema = z.discriminatedUnion('status', [
  z.object({
    status: z.literal('applied'),
    taskId: z.string().optional(),
    revision: z.number().optional(),
    messageId: z.string().optional(),
    memberId: z.string().optional(),
    wasIdle: z.boolean().optional(),
  }),
  z.object({ status: z.literal('refused'), code: z.string(), message: z.string() }),
  /** `cause` is dsh's error, if it failed part of the way through. */
  z.object({ status: z.literal('unconfirmed'), cause: z.string().optional() }),
]);
