import { pick } from 'remeda';
import * as z from 'zod';
import { inLocale, LOCALES } from '@/lib/i18n/locale';
import { worstFirst } from '@/lib/team/attention';
import { deriveTeam } from '@/lib/team/derive';
import type { InboxItem } from '@/lib/team/model';
import { askingItems } from '@/lib/team/summary';
import { teamRefSchema } from '@/lib/team/action-schemas';
import { thresholdsSchema } from '@/server/records/settings';
import { MAX_THRESHOLD_MINUTES, MINUTE_MS } from '@/lib/team/thresholds';
import { leadProcedure, router, signedInProcedure } from './trpc';

const snoozeSchema = teamRefSchema.extend({
  key: z.string().max(512),
  minutes: z.number().min(0).max(MAX_THRESHOLD_MINUTES),
});

export const attentionRouter = router({
  /** What needs the Lead in every Team that the caller may see, worst first. */
  inbox: signedInProcedure
    .input(z.object({ locale: z.enum(LOCALES).default('en') }).prefault({}))
    .query(({ ctx: { listing, hub, access }, input }) => {
      const { teams, scanning } = listing.current();
      const asking = teams.filter(
        ({ id, attentionCount }) => attentionCount > 0 && access.teamIds?.includes(id) !== false,
      );
      const items = inLocale(input.locale, () =>
        asking.flatMap(({ id }): InboxItem[] => {
          const record = hub.assemble(id)?.record;
          if (!record) return [];
          const team = pick(record, ['id', 'title', 'link', 'archived', 'enabled']);
          return askingItems(deriveTeam(record)).map((item) => ({ ...item, team }));
        }),
      );
      return { items: worstFirst(items), scanning };
    }),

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
