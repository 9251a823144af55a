/** What reviewers say, and what the Lead does about it. None of it but `sendBack` changes dsh, so any reader may review. */
import * as z from 'zod';
import type { AuditedFinding } from '@/lib/audit/model';
import {
  nonBlankText,
  optionalText,
  requestIdSchema,
  taskRefSchema,
  teamRefSchema,
} from '@/lib/team/action-schemas';
import { commentSchema } from '@/lib/team/review-schemas';
import {
  DECISIONS,
  isOpenRequest,
  MAX_COMMENTS,
  MAX_NAME_LENGTH,
  MAX_NOTE_LENGTH,
  MAX_QUOTED_LINE_LENGTH,
  MAX_QUOTED_LINES,
  reviewerKey,
  type Closure,
  type Verdict,
  type Waiver,
} from '@/lib/team/verdicts';
import { timestamp } from '@/lib/timestamp';
import { openRequestsWith, sendBack } from '@/server/actions/send-back';
import { requestKeyOf } from '@/server/records/request-key';
import type { NewReviews, Verdicts } from '@/server/records/verdicts';
import { maskSecrets } from '@/server/redact/mask-secrets';
import type { AssembledTeam } from '@/server/teams/assemble-team';
import { auditProcedure, refuse, teamActionProcedure } from './trpc';
import { writeProcedure } from './write';

const MAX_PATH_LENGTH = 4096;
const reviewer = nonBlankText.max(MAX_NAME_LENGTH);
const reason = nonBlankText.max(MAX_NOTE_LENGTH);
const waiving = z.object({ findingIds: z.array(z.string()).min(1), reason });

const givenComment = commentSchema
  .extend({
    path: nonBlankText.max(MAX_PATH_LENGTH),
    worktree: z.string().max(MAX_PATH_LENGTH).optional(),
    quote: z.array(z.string().max(MAX_QUOTED_LINE_LENGTH)).max(MAX_QUOTED_LINES).optional(),
    text: nonBlankText.max(MAX_NOTE_LENGTH),
  })
  .refine(({ line = Infinity, endLine = line }) => endLine >= line, {
    path: ['endLine'],
    error: 'A range needs a `line` that is not after its `endLine`.',
  });

const reviewSchema = taskRefSchema
  .extend({
    revision: z.int().positive(),
    decision: z.enum(DECISIONS),
    reviewer,
    note: optionalText(MAX_NOTE_LENGTH).default(''),
    comments: z.array(givenComment).max(MAX_COMMENTS).default([]),
    keepComments: z.boolean().default(false),
    waive: waiving.optional(),
    asOf: timestamp.optional(),
    requestId: requestIdSchema,
  })
  .refine(({ decision, note, comments }) => decision === 'accepted' || note !== '' || comments.length > 0, {
    path: ['note'],
    error: 'Say in the note or in a comment what has to change.',
  });

/** `verdictIds` are the open requests that the caller knows of. */
const verdictRefSchema = teamRefSchema.extend({
  verdictId: z.string(),
  verdictIds: z.array(z.string()).optional(),
});
const entryRefSchema = teamRefSchema.extend({ id: z.string(), requestId: requestIdSchema });

export const reviewProcedures = {
  review: auditProcedure.input(reviewSchema).mutation(async ({ ctx, input: { requestId, ...asked } }) => {
    const { records, auditor, team } = ctx;
    const { teamId, comments: named, keepComments, waive, asOf, ...given } = asked;
    const requestKey = requestKeyOf(requestId, asked);
    // The task may have moved on since the request was first made.
    const earlier = records.verdicts.earlier(requestKey)?.verdicts[0];
    if (earlier) return earlier;
    const task = team.record.tasks.find(({ id }) => id === given.taskId);
    if (!task) throw refuse('TEAM_TASK_NOT_FOUND');
    if (task.revision !== given.revision) throw refuse('TEAM_TASK_STALE_REVISION');
    if (task.status !== 'completed') throw refuse('NOT_COMPLETED');

    const { audit, quoted } = await auditor.ask(team, async (builder, input) => ({
      audit: await builder.overview(input),
      quoted: input.diffs ? await builder.withQuotes(input, task.id, named) : named,
    }));
    const replaced = task.verdicts?.find(
      (one) => isOpenRequest(one) && reviewerKey(one.reviewer) === reviewerKey(maskSecrets(given.reviewer)),
    );
    const kept = keepComments && replaced ? openRequestsWith(records.verdicts, team, replaced.id) : [];
    const comments = [...(kept.find(({ id }) => id === replaced?.id)?.comments ?? []), ...quoted];
    // A copy says nothing of what has happened since it was made.
    const seenUntil = asOf ?? (team.record.link.state === 'copy' ? audit.asOf : undefined);
    const verdict = {
      ...given,
      ...(comments.length > 0 && { comments }),
      ...(seenUntil !== undefined && { asOf: Math.min(seenUntil, audit.asOf) }),
    };
    const waivers = waive ? waiversOf(audit.findings, { ...waive, reviewer: given.reviewer }) : [];
    return (await records.verdicts.add(teamId, { verdicts: [verdict], waivers }, requestKey))
      .verdicts[0] as Verdict;
  }),

  waive: auditProcedure
    .input(teamRefSchema.extend({ ...waiving.shape, reviewer, requestId: requestIdSchema }))
    .mutation(
      async ({ ctx: { records, auditor, team }, input: { requestId, ...asked } }): Promise<Waiver[]> => {
        const requestKey = requestKeyOf(requestId, asked);
        const earlier = records.verdicts.earlier(requestKey);
        if (earlier) return earlier.waivers;
        const { findings } = await auditor.ask(team, (builder, input) => builder.overview(input));
        return (await records.verdicts.add(asked.teamId, { waivers: waiversOf(findings, asked) }, requestKey))
          .waivers;
      },
    ),

  withdraw: auditProcedure
    .input(entryRefSchema.extend({ reviewer }))
    .mutation(({ ctx: { records, team }, input }) => close(records.verdicts, team, input)),

  dismiss: teamActionProcedure
    .input(entryRefSchema.extend({ reason }))
    .mutation(({ ctx: { records, team }, input }) => close(records.verdicts, team, input)),

  /** That request, and in `requests` all that `sendBack` would send with it. */
  verdictAsTyped: teamActionProcedure.input(verdictRefSchema).query(({ ctx: { records, team }, input }) => {
    const requests = openRequestsWith(records.verdicts, team, input.verdictId);
    const verdict = requests.find(({ id }) => id === input.verdictId);
    if (!verdict) throw refuse('VERDICT_SUPERSEDED');
    return { ...verdict, requests };
  }),

  sendBack: writeProcedure
    .input(verdictRefSchema.extend({ expectedRevision: z.int().optional() }))
    .mutation(({ ctx, input }) => ctx.change((turn) => sendBack(turn, ctx.records.verdicts, input))),
};

function waiversOf(
  findings: readonly AuditedFinding[],
  { findingIds, ...given }: z.infer<typeof waiving> & { reviewer: string },
): NewReviews['waivers'] {
  return [...new Set(findingIds)].map((findingId) => {
    const finding = findings.find(({ id }) => id === findingId);
    if (!finding) throw refuse('FINDING_NOT_FOUND');
    return {
      findingId,
      finding: finding.message,
      taskIds: finding.taskIds,
      reviewer: given.reviewer,
      reason: given.reason,
    };
  });
}

async function close(
  store: Verdicts,
  { record, reviews }: AssembledTeam,
  { requestId, ...asked }: { id: string; requestId?: string; reviewer?: string; reason?: string },
): Promise<Closure> {
  const requestKey = requestKeyOf(requestId, asked);
  const earlier = store.earlier(requestKey)?.closures[0];
  if (earlier) return earlier;
  const entry = [...reviews.verdicts, ...reviews.waivers].find(({ id }) => id === asked.id);
  if (!entry || reviews.closures.some(({ closes }) => closes === entry.id)) throw refuse('REVIEW_NOT_FOUND');
  const { reviewer: name, reason: why = '' } = asked;
  if (name !== undefined && reviewerKey(maskSecrets(name)) !== reviewerKey(entry.reviewer))
    throw refuse('NOT_YOUR_REVIEW');
  const closure = {
    closes: entry.id,
    kind: name === undefined ? 'dismissed' : 'withdrawn',
    reason: why,
  } as const;
  return (await store.add(record.id, { closures: [closure] }, requestKey)).closures[0] as Closure;
}
