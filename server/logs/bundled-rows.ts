/**
 * A row of a bundled log holds the events that the reader made of dsh's row. It therefore holds nothing that the
 * reader does not let out, and gives the same audit. These schemas are version 1 of that format.
 */
import * as z from 'zod';
import type { FileDiff } from '@/lib/audit/diff';
import type { CheckOutput } from '@/lib/audit/model';
import type { EventBody, PeerMessage, ToolCall } from '@/lib/session/events';
import { checkKind, mark, scriptSchema } from './bundled-script';

export const BUNDLED_ROW = 'team-dashboard/events';

const word = z.string();
const [text, texts, count] = [word.optional(), z.array(word), z.number().optional()];
const exitCode = z.number().nullable();
const choice = z.object({ model: text, reasoningEffort: text });
const kind = <Kind extends string, Shape extends z.ZodRawShape>(
  name: Kind,
  shape: Shape,
): z.ZodObject<{ kind: z.ZodLiteral<Kind> } & Shape> => z.object({ kind: z.literal(name), ...shape });

const call: z.ZodType<ToolCall> = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('write'),
    path: text,
    moves: z.array(z.object({ from: word, to: word })).optional(),
  }),
  z.object({
    type: z.literal('command'),
    command: word,
    withoutDocuments: text,
    script: scriptSchema,
    background: z.boolean(),
    workdir: text,
  }),
  z.object({ type: z.literal('job-read'), jobId: word }),
  z.object({ type: z.literal('task'), action: word, taskId: text, expectedRevision: count }),
  z.object({ type: z.literal('question'), text: word }),
  z.object({ type: z.literal('approval'), text: word, callId: text }),
  z.object({ type: z.literal('delegate'), label: word, asked: choice }),
  z.object({ type: z.literal('unread') }),
  z.object({ type: z.literal('other') }),
]);

const result = kind('result', {
  callId: word,
  callSeq: count,
  failed: z.boolean(),
  code: text,
  paths: texts.optional(),
  copiedTo: texts.optional(),
  unsurePaths: texts.optional(),
  exitCode: exitCode.optional(),
  summaries: z
    .array(
      z.object({
        passed: z.boolean(),
        tool: text,
        kind: checkKind.optional(),
        partial: mark,
        notStarted: z.enum(['no-target', 'no-program']).optional(),
      }),
    )
    .optional(),
  output: z
    .object({
      lines: z.array(z.object({ shape: z.number(), endsInSuccess: z.boolean() })).optional(),
      lineCount: count,
      height: count,
      announced: texts.optional(),
      passCount: count,
      tally: z.object({ tool: word, ran: z.number(), failedIn: z.array(z.array(z.number())) }).optional(),
      hasStderrError: mark,
    })
    .optional(),
  gitSaid: z.enum(['conflict', 'no-commit']).optional(),
  hasSyntaxError: mark,
  ranNothing: mark,
  shellLasts: mark,
  jobId: text,
  jobExitCode: exitCode.optional(),
  decision: text,
  taskId: text,
  worktree: z.object({ path: word, repositoryRoot: word }).optional(),
});

const message: z.ZodType<PeerMessage> = z.object({
  id: word,
  senderId: word.nullable(),
  targetId: word,
  text: word,
  receipt: z.enum(['queued', 'in-inbox', 'taken-up', 'discarded']),
});

const task = z.object({
  id: word,
  revision: z.int().positive(),
  subject: word,
  description: word,
  status: z.enum(['pending', 'in_progress', 'completed', 'deleted']),
  blockedBy: texts,
  writeScopes: texts,
  ownerId: text,
  ownerName: text,
});
const phase = z.enum(['provisioning', 'active', 'failed']);

export const eventSchema: z.ZodType<EventBody> = z.discriminatedUnion('kind', [
  kind('call', { callId: word, tool: word, call }),
  result,
  kind('job-end', { callId: word, jobId: text, exitCode }),
  kind('directory', { cwd: word, isRoot: z.boolean() }),
  kind('usage', { tokens: z.object({ input: z.number(), cached: z.number(), output: z.number() }) }),
  kind('said', { by: z.enum(['agent', 'person']), text: word, isBlank: z.boolean().optional() }),
  kind('message', { message }),
  kind('delivered', { messageId: word }),
  kind('splice', {
    queue: word,
    start: z.int().nonnegative(),
    removedCount: z.int().nonnegative(),
    canceled: z.boolean(),
    inserted: z.array(message.nullable()),
  }),
  kind('task', { teamId: word, task }),
  kind('roster', {
    teamId: word,
    entry: z.object({ id: word, name: word, description: word, phase, error: text }),
  }),
  kind('team-mode', { enabled: z.boolean() }),
  kind('catalog', { entry: z.object({ id: word, mode: word, label: text, name: text }) }),
  kind('descriptor', { descriptor: choice.extend({ mode: word, label: text }) }),
  kind('title', { title: word }),
  kind('model', { choice }),
  kind('turn-start', {}),
  kind('turn-end', { outcome: word, error: text }),
  kind('seed-end', {}),
  kind('newer-team-payload', {}),
  kind('unreadable-team-event', { type: word }),
]);

const diff: z.ZodType<FileDiff> = z.object({
  hunks: z.array(texts),
  note: z.enum(['created', 'whole', 'deleted', 'moved', 'private', 'unavailable', 'unread']).optional(),
  omittedLines: count,
});
const output: z.ZodType<CheckOutput> = z.object({
  lines: texts,
  isCut: mark,
  withheld: z.enum(['mixed', 'unavailable']).optional(),
});

/** What would otherwise be read from dsh's rows on demand. It is on the row of the call. */
const contentSchema = z.object({
  diffs: z.array(z.object({ path: word, diff })).optional(),
  output: output.optional(),
});
export type BundledContent = z.infer<typeof contentSchema>;

const [eventsSchema, rowSchema] = [
  z.object({ events: z.array(eventSchema) }),
  z.object({ content: contentSchema }),
];

export function bundledEvents(data: unknown): EventBody[] | undefined {
  return eventsSchema.safeParse(data).data?.events;
}

export function bundledContent(data: unknown): BundledContent | undefined {
  return rowSchema.safeParse(data).data?.content;
}
