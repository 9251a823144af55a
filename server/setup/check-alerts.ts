/** How the last delivery to each webhook went. It sends nothing, and names no host, since people paste its output. */
import { messageOf } from '@/lib/errors';
import { t } from '@/lib/i18n/translate';
import { describeFailure, describeFormat } from '@/lib/webhooks';
import { Records } from '@/server/records/records';
import { about, type Check } from './check';

export async function checkAlerts(dataDir: string): Promise<Check[]> {
  const { ok, warning, failed } = about('alerts');
  const fix = t('Open Alerts in the page’s header menu, mend the webhook and send a test.');
  const { webhooks, deliveries } = new Records(dataDir);
  try {
    const stored = await webhooks.read();
    if (stored.length > 0) await deliveries.load();
    return stored.map(({ id, format }, at) => {
      const { outcome, unsent } = deliveries.of(id);
      const name = t('Webhook {number} ({format})', { number: at + 1, format: describeFormat(format) });
      if (!outcome) return ok(t('{name} has been sent nothing yet.', { name }));
      if (outcome.failure)
        return failed(
          t('{name} is failing. {cause}', { name, cause: describeFailure(outcome.failure) }),
          fix,
        );
      // Only a running dashboard knows whether its item still stands, so an old one is taken to have ended.
      const stuck = [...unsent.values()].find(({ triedAt }) => Date.now() - triedAt < 1_800_000)?.failure;
      return stuck
        ? warning(
            t('{name} did not take an earlier alert. {cause}', { name, cause: describeFailure(stuck) }),
            fix,
          )
        : ok(t('{name} took its last message.', { name }));
    });
  } catch (error) {
    return [failed(messageOf(error), fix)];
  }
}
