import * as z from 'zod';
import { teamRefSchema } from '@/lib/team/action-schemas';
import { thresholdsSchema } from '@/server/records/settings';
import { MAX_THRESHOLD_MINUTES, MINUTE_MS } from '@/lib/team/thresholds';
import { leadProcedure, router } from './trpc';

const snoozeSchema = teamRefSchema.extend({
  key: z.string().max(512),
  minutes: z.number().min(0).max(MAX_THRESHOLD_MINUTES),
});

export const attentionRouter = router({
  /** Zero minutes ends a snooze. */
  snooze: leadProcedure
    .input(snoozeSchema)
    .mutation(async ({ ctx: { records }, input: { teamId, key, minutes } }) => {
      const until = Date.now() + minutes * MINUTE_MS;
      await records.settings.snooze(teamId, key, until);
      return { until };
    }),

  setThresholds: leadProcedure
    .input(thresholdsSchema.partial())
    .mutation(async ({ ctx: { records }, input }) => {
      await records.settings.setThresholds(input);
      return records.settings.thresholds;
    }),
});
