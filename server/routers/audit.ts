import * as z from 'zod';
import { REPORT_FORMATS } from '@/lib/audit/formats';
import { indexEvidence } from '@/lib/audit/task-evidence';
import { buildTimeline } from '@/lib/audit/timeline';
import { DECISIONS, MAX_NAME_LENGTH, MAX_NOTE_LENGTH } from '@/lib/team/verdicts';
import { inLocale, LOCALES } from '@/lib/i18n/locale';
import {
  nonBlankText,
  optionalText,
  requestIdSchema,
  taskRefSchema,
  teamRefSchema,
} from '@/lib/team/action-schemas';
import { MAX_CHECK_LENGTH, MAX_EXTRA_CHECKS } from '@/lib/audit/check-limits';
import { refusal, type KnownRefusalCode } from '@/lib/team/refusals';
import { renderReport } from '@/server/review/report/render';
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
  get: auditProcedure.query(async ({ ctx: { access, auditor, hub, team } }) => {
    const { findings, verdicts, gaps, tasks, writes, commands } = (await auditor.open(team)).audit;
    const deleted = tasks.flatMap(({ id, subject, status }) => (status === 'deleted' ? { id, subject } : []));
    const hasLooseWork = [...writes, ...commands].some(({ taskIds }) => taskIds.length === 0);
    // The Lead's form saves these again.
    const checks = hub.settings.checks.map((check) => (access.role === 'lead' ? check : maskSecrets(check)));
    return { findings, verdicts, gaps, deleted, hasLooseWork, checks };
  }),

  /** With no `taskId`, what was done while no task was held. */
  task: auditProcedure
    .input(teamRefSchema.extend({ taskId: z.string().optional() }))
    .query(async ({ ctx: { auditor, team }, input }) => {
      const { audit } = await auditor.open(team);
      return { ...indexEvidence(audit)(input.taskId), members: audit.members };
    }),

  diff: auditProcedure
    .input(teamRefSchema.extend({ log: z.string(), seq: z.int(), path: z.string() }))
    .query(async ({ ctx: { auditor, team }, input }) => {
      if (!auditor.options.diffs) throw refuse('DIFFS_OFF');
      const diff = await auditor.diff(await auditor.open(team), input, input.path);
      if (!diff) throw refuse('WRITE_NOT_FOUND');
      return diff;
    }),

  timeline: auditProcedure.query(async ({ ctx: { auditor, team } }) => {
    const { audit, ledgers } = await auditor.open(team);
    return { ...buildTimeline(audit, ledgers), revisions: audit.revisions };
  }),

  report: auditProcedure
    .input(
      teamRefSchema.extend({
        format: z.enum(REPORT_FORMATS),
        diffs: z.boolean().default(false),
        locale: z.enum(LOCALES).default('en'),
      }),
    )
    .query(async ({ ctx: { auditor, team, view }, input: { format, diffs, locale } }) => {
      if (diffs && !auditor.options.diffs) throw refuse('DIFFS_OFF');
      const report = view(await auditor.report(team, { diffs }));
      return { content: inLocale(locale, () => renderReport(format, [report], team.record.warnings)) };
    }),

  /** A verdict changes nothing in dsh, so any reader may give one. */
  review: auditProcedure
    .input(reviewSchema)
    .mutation(async ({ ctx: { hub, team }, input: { teamId, requestId, ...given } }) => {
      // The task may have moved on since the request was first made.
      const earlier = hub.verdicts.earlier(teamId, given, requestId);
      if (earlier) return earlier;
      const task = team.record.tasks.find(({ id }) => id === given.taskId);
      if (!task) throw refuse('TEAM_TASK_NOT_FOUND');
      if (task.revision !== given.revision) throw refuse('TEAM_TASK_STALE_REVISION');
      if (task.status !== 'completed') throw refuse('NOT_COMPLETED');
      const verdict = await hub.verdicts.add(teamId, given, requestId);
      hub.publishAll();
      return verdict;
    }),

  /** What `sendBack` would send. */
  verdictAsTyped: teamActionProcedure.input(verdictRefSchema).query(({ ctx: { hub, team }, input }) => {
    const verdict = requestForChanges(hub.verdicts, team, input.verdictId);
    if (!verdict) throw refuse('VERDICT_SUPERSEDED');
    return verdict;
  }),

  sendBack: writeProcedure
    .input(verdictRefSchema)
    .mutation(({ ctx, input }) => ctx.change((turn) => sendBack(turn, ctx.hub.verdicts, input.verdictId))),

  setChecks: leadProcedure
    .input(
      z.object({ checks: z.array(z.string().trim().min(1).max(MAX_CHECK_LENGTH)).max(MAX_EXTRA_CHECKS) }),
    )
    .mutation(async ({ ctx: { hub }, input: { checks } }) => {
      await hub.settings.setChecks(checks);
      return { checks };
    }),
});
