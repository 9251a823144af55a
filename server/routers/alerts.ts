import * as z from 'zod';
import { chooseLocale } from '@/lib/i18n/choose-locale';
import { LOCALES } from '@/lib/i18n/locale';
import { MAX_WEBHOOKS } from '@/lib/webhooks';
import { destinationSchema } from '@/server/records/webhooks';
import { leadProcedure, router } from './trpc';

const webhooksSchema = z.object({
  webhooks: z.array(z.union([destinationSchema, z.strictObject({ id: z.string() })])).max(MAX_WEBHOOKS),
  locale: z.enum(LOCALES).optional(),
});

export const alertsRouter = router({
  get: leadProcedure.query(({ ctx }) => ctx.alerts.status()),

  setWebhooks: leadProcedure.input(webhooksSchema).mutation(async ({ ctx: { alerts, headers }, input }) => {
    const locale = input.locale ?? chooseLocale('', headers.get('accept-language')?.split(',') ?? []);
    // The gate has checked both. Only the browser knows the address in front of a tunnel or a proxy.
    const { origin } = new URL(headers.get('origin') ?? `http://${headers.get('host') ?? '127.0.0.1'}`);
    await alerts.set(input.webhooks, { locale, origin });
    return alerts.status();
  }),

  /** Null if there is no such webhook. */
  test: leadProcedure.input(z.object({ id: z.string() })).mutation(async ({ ctx, input }) => {
    const outcome = await ctx.alerts.test(input.id);
    return outcome ? { delivered: !outcome.failure, failure: outcome.failure } : null;
  }),
});
