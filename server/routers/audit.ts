import * as z from 'zod';
import { REPORT_FORMATS } from '@/lib/audit/formats';
import { DECISIONS, MAX_NAME_LENGTH, MAX_NOTE_LENGTH } from '@/lib/team/verdicts';
import { LOCALES } from '@/lib/i18n/locale';
import {
  nonBlankText,
  optionalText,
  requestIdSchema,
  taskRefSchema,
  teamRefSchema,
} from '@/lib/team/action-schemas';
import { MAX_CHECK_LENGTH, MAX_EXTRA_CHECKS } from '@/lib/audit/check-limits';
import { refusal, type KnownRefusalCode } from '@/lib/team/refusals';
import { alreadyCleared, sessionIdsFor } from '@/server/auth/one-team-view';
import { requestForChanges, sendBack } from '@/server/actions/send-back';
import { maskSecrets } from '@/server/redact/mask-secrets';
import {
  actionError,
  leadProcedure,
  requireTeam,
  router,
  teamActionProcedure,
  teamReaderProcedure,
} from './trpc';
import { writeProcedure } from './write';

const refuse = (code: KnownRefusalCode): Error => actionError({ status: 'refused', ...refusal(code) });

const auditProcedure = teamReaderProcedure.use(async ({ ctx, input, next }) => {
  // An audit must not miss a subagent or a neighbour that the first scan has yet to reach.
  await ctx.hub.scanned();
  return next({ ctx: { team: requireTeam(await ctx.hub.open(input.teamId)) } });
});

const reviewSchema = taskRefSchema
  .extend({
    revision: z.int().positive(),
    decision: z.enum(DECISIONS),
    reviewer: nonBlankText.max(MAX_NAME_LENGTH),
    note: optionalText(MAX_NOTE_LENGTH).default(''),
    requestId: requestIdSchema,
  })
  .refine(({ decision, note }) => decision === 'accepted' || note !== '', {
    path: ['note'],
    error: 'Say in the note what has to change.',
  });

const verdictRefSchema = teamRefSchema.extend({ verdictId: z.string() });

export const auditRouter = router({
  get: auditProcedure.query(async ({ ctx: { access, auditor, records, team } }) => {
    const overview = await auditor.ask(team, (builder, input) => builder.overview(input));
    // The Lead's form saves these again.
    const checks = records.settings.checks.map((check) =>
      access.role === 'lead' ? check : maskSecrets(check),
    );
    return { ...overview, checks };
  }),

  /** With no `taskId`, what was done while no task was held. */
  task: auditProcedure
    .input(teamRefSchema.extend({ taskId: z.string().optional() }))
    .query(({ ctx: { auditor, team }, input: { taskId } }) =>
      auditor.ask(team, (builder, input) => builder.task(input, taskId)),
    ),

  diff: auditProcedure
    .input(teamRefSchema.extend({ log: z.string(), seq: z.int(), path: z.string() }))
    .query(async ({ ctx: { auditor, team }, input: { log, seq, path } }) => {
      if (!auditor.options.diffs) throw refuse('DIFFS_OFF');
      const diff = await auditor.ask(team, (builder, input) => builder.diff(input, { log, seq }, path));
      if (!diff) throw refuse('WRITE_NOT_FOUND');
      return diff;
    }),

  changes: auditProcedure.query(({ ctx: { auditor, team } }) =>
    auditor.ask(team, (builder, input) => builder.changes(input)),
  ),

  changeDiff: auditProcedure
    .input(teamRefSchema.extend({ id: z.string() }))
    .query(async ({ ctx: { auditor, team }, input: { id } }) => {
      if (!auditor.options.diffs) throw refuse('DIFFS_OFF');
      const diff = await auditor.ask(team, (builder, input) => builder.changeDiff(input, id));
      if (!diff) throw refuse('CHANGE_NOT_FOUND');
      return diff;
    }),

  timeline: auditProcedure.query(({ ctx: { auditor, team } }) =>
    auditor.ask(team, (builder, input) => builder.timeline(input)),
  ),

  report: auditProcedure
    .input(
      teamRefSchema.extend({
        format: z.enum(REPORT_FORMATS),
        diffs: z.boolean().default(false),
        locale: z.enum(LOCALES).default('en'),
      }),
    )
    .query(async ({ ctx: { access, auditor, hub, team }, input: { format, diffs, locale } }) => {
      if (diffs && !auditor.options.diffs) throw refuse('DIFFS_OFF');
      const content = await auditor.ask(team, (builder, input) => {
        const sessionIds = access.teamIds && sessionIdsFor(hub, access.teamIds);
        return builder.document(input, { format, locale, diffs, sessionIds });
      });
      return alreadyCleared({ content });
    }),

  /** A verdict changes nothing in dsh, so any reader may give one. */
  review: auditProcedure
    .input(reviewSchema)
    .mutation(async ({ ctx: { records, team }, input: { teamId, requestId, ...given } }) => {
      // The task may have moved on since the request was first made.
      const earlier = records.verdicts.earlier(teamId, given, requestId);
      if (earlier) return earlier;
      const task = team.record.tasks.find(({ id }) => id === given.taskId);
      if (!task) throw refuse('TEAM_TASK_NOT_FOUND');
      if (task.revision !== given.revision) throw refuse('TEAM_TASK_STALE_REVISION');
      if (task.status !== 'completed') throw refuse('NOT_COMPLETED');
      return records.verdicts.add(teamId, given, requestId);
    }),

  /** What `sendBack` would send. */
  verdictAsTyped: teamActionProcedure.input(verdictRefSchema).query(({ ctx: { records, team }, input }) => {
    const verdict = requestForChanges(records.verdicts, team, input.verdictId);
    if (!verdict) throw refuse('VERDICT_SUPERSEDED');
    return verdict;
  }),

  sendBack: writeProcedure
    .input(verdictRefSchema)
    .mutation(({ ctx, input }) =>
      ctx.change((turn) => sendBack(turn, ctx.records.verdicts, input.verdictId)),
    ),

  setChecks: leadProcedure
    .input(
      z.object({ checks: z.array(z.string().trim().min(1).max(MAX_CHECK_LENGTH)).max(MAX_EXTRA_CHECKS) }),
    )
    .mutation(async ({ ctx: { records }, input: { checks } }) => {
      await records.settings.setChecks(checks);
      return { checks };
    }),
});
