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
    .mutation(async ({ ctx: { hub }, input: { teamId, key, minutes } }) => {
      const until = Date.now() + minutes * MINUTE_MS;
      await hub.settings.snooze(teamId, key, until);
      hub.publishAll();
      return { until };
    }),

  setThresholds: leadProcedure.input(thresholdsSchema.partial()).mutation(async ({ ctx: { hub }, input }) => {
    await hub.settings.setThresholds(input);
    hub.publishAll();
    return hub.settings.thresholds;
  }),
});
