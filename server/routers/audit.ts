import * as z from 'zod';
import { REPORT_FORMATS } from '@/lib/audit/formats';
import { MAX_CHECK_LENGTH, MAX_EXTRA_CHECKS } from '@/lib/audit/check-limits';
import { LOCALES } from '@/lib/i18n/locale';
import { teamRefSchema } from '@/lib/team/action-schemas';
import type { KnownRefusalCode } from '@/lib/team/refusals';
import { alreadyCleared, sessionIdsFor } from '@/server/auth/one-team-view';
import { maskSecrets } from '@/server/redact/mask-secrets';
import { reviewProcedures } from './review';
import { auditProcedure, leadProcedure, refuse, router } from './trpc';

/** For whatever holds the content of files, or a check's output. */
const contentProcedure = auditProcedure.use(({ ctx, next }) => {
  if (!ctx.auditor.options.diffs) throw refuse('DIFFS_OFF');
  return next();
});

function found<T>(answer: T | undefined, otherwise: KnownRefusalCode): T {
  if (answer === undefined) throw refuse(otherwise);
  return answer;
}

const callRefSchema = teamRefSchema.extend({ log: z.string(), seq: z.int() });
const changeRefSchema = teamRefSchema.extend({ id: z.string(), since: z.number().optional() });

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

  diff: contentProcedure
    .input(callRefSchema.extend({ path: z.string() }))
    .query(async ({ ctx: { auditor, team }, input: { log, seq, path } }) =>
      found(
        await auditor.ask(team, (builder, input) => builder.diff(input, { log, seq }, path)),
        'WRITE_NOT_FOUND',
      ),
    ),

  changes: auditProcedure.query(({ ctx: { auditor, team } }) =>
    auditor.ask(team, (builder, input) => builder.changes(input)),
  ),

  teamFiles: auditProcedure.query(({ ctx: { auditor, team } }) =>
    auditor.ask(team, (builder, input) => builder.teamFiles(input)),
  ),

  filesSince: auditProcedure
    .input(teamRefSchema.extend({ verdictId: z.string() }))
    .query(async ({ ctx: { auditor, team }, input: { verdictId } }) =>
      found(
        await auditor.ask(team, (builder, input) => builder.filesSince(input, verdictId)),
        'REVIEW_NOT_FOUND',
      ),
    ),

  changeDiff: contentProcedure
    .input(changeRefSchema)
    .query(async ({ ctx: { auditor, team }, input: change }) =>
      found(
        await auditor.ask(team, (builder, input) => builder.changeDiff(input, change)),
        'CHANGE_NOT_FOUND',
      ),
    ),

  changeContext: contentProcedure
    .input(changeRefSchema)
    .query(async ({ ctx: { auditor, team }, input: change }) => ({
      lines: found(
        await auditor.ask(team, (builder, input) => builder.changeContext(input, change)),
        'CHANGE_NOT_FOUND',
      ),
    })),

  checkOutput: contentProcedure
    .input(callRefSchema)
    .query(async ({ ctx: { auditor, team }, input: { log, seq } }) =>
      found(
        await auditor.ask(team, (builder, input) => builder.checkOutput(input, { log, seq })),
        'NOT_A_CHECK',
      ),
    ),

  bundle: contentProcedure.query(async ({ ctx: { auditor, hub, team } }) => {
    const sessionIds = sessionIdsFor(hub, [team.record.id]);
    return alreadyCleared({
      base64: await auditor.ask(team, (builder, input) => builder.bundle(input, sessionIds)),
    });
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

  ...reviewProcedures,

  setChecks: leadProcedure
    .input(
      z.object({ checks: z.array(z.string().trim().min(1).max(MAX_CHECK_LENGTH)).max(MAX_EXTRA_CHECKS) }),
    )
    .mutation(async ({ ctx: { records }, input: { checks } }) => {
      await records.settings.setChecks(checks);
      return { checks };
    }),
});
