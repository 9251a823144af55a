/** Sends each new attention item to the Lead's webhooks, once, whether or not a page is open. */
import { randomUUID } from 'node:crypto';
import { setTimeout as delay } from 'node:timers/promises';
import PQueue from 'p-queue';
import { uniqueBy } from 'remeda';
import { messageOf } from '@/lib/errors';
import { inLocale } from '@/lib/i18n/locale';
import { WordedError, type Worded } from '@/lib/i18n/translate';
import { nextNumber, type Outcome } from '@/server/records/deliveries';
import type { Records } from '@/server/records/records';
import type { Destination, Webhook } from '@/server/records/webhooks';
import { repeat } from '@/server/repeat';
import type { TeamHub } from '@/server/teams/hub';
import type { TeamListing } from '@/server/teams/team-listing';
import { dueOf, freeAt, healthOf, pausedUntil, TIMING, type Health } from './schedule';
import { send } from './send';
import { SERVICES, thoseThatFit, type Message } from './services';
import { StandingItems } from './standing-items';

/** Of the address only the host is given out, even to the Lead, whose screen may be shared. */
interface WebhookStatus extends Health, Pick<Webhook, 'id' | 'format' | 'locale' | 'origin'> {
  host: string;
  signed: boolean;
}

export interface AlertsStatus {
  webhooks: WebhookStatus[];
  /** Why nothing can be sent at all. */
  problem?: Worded;
}

export class Alerts {
  private readonly standing: StandingItems;
  /** By webhook, so that a slow one holds up no other. */
  private readonly sending = new Map<string, Promise<void>>();
  private readonly problems = new Map<string, Worded>();
  private readonly edits = new PQueue({ concurrency: 1 });

  constructor(
    private readonly hub: TeamHub,
    listing: TeamListing,
    private readonly records: Records,
    private readonly timing = TIMING,
  ) {
    this.standing = new StandingItems(hub, listing, timing);
  }

  follow(): this {
    void this.records.webhooks.keepPrivate();
    repeat(
      () => this.look(),
      () => this.timing.tickMs,
      this.hub.closed,
    );
    return this;
  }

  /** Starts whatever is due. */
  async look(): Promise<void> {
    for (const webhook of await this.load()) {
      const { id } = webhook;
      if (this.sending.has(id)) continue;
      const work = this.sendDue(webhook).catch(
        (error: unknown) => void this.problems.set(id, wordsOf(error)),
      );
      this.sending.set(
        id,
        work.finally(() => this.sending.delete(id)),
      );
    }
  }

  /** Resolves once the alerts that are on their way have been recorded, or after `limitMs`. */
  async idle(limitMs: number): Promise<void> {
    await Promise.race([Promise.all(this.sending.values()), delay(limitMs, undefined, { ref: false })]);
  }

  async status(): Promise<AlertsStatus> {
    try {
      const webhooks = await this.load();
      const [problem] = webhooks.flatMap(({ id }) => this.problems.get(id) ?? []);
      return { webhooks: webhooks.map((webhook) => this.statusOf(webhook)), problem };
    } catch (error) {
      return { webhooks: [], problem: wordsOf(error) };
    }
  }

  /** An id keeps a stored webhook. So does its address and format, which keeps what it has been sent. */
  set(wanted: (Destination | { id: string })[], reader: Pick<Webhook, 'locale' | 'origin'>): Promise<void> {
    return this.edits.add(async () => {
      // To set them again is the way out of a damaged file.
      const stored = await this.records.webhooks.read().catch((): Webhook[] => []);
      const listed = wanted.flatMap((entry) => {
        if (!('url' in entry)) return stored.find(({ id }) => id === entry.id) ?? [];
        const same = stored.find(({ url, format }) => url === entry.url && format === entry.format);
        return { ...entry, id: same?.id ?? randomUUID(), addedAt: same?.addedAt ?? Date.now() };
      });
      // The later of two wins, so that adding an address again changes its secret.
      const webhooks = uniqueBy(listed.toReversed(), ({ url, format }) => `${format} ${url}`).reverse();
      const added = webhooks.filter(({ id }) => !stored.some((known) => known.id === id));
      const itemIds = added.length > 0 ? await this.standing.allIds() : [];
      for (const { id } of added) await this.records.deliveries.pass(id, itemIds);
      await this.records.webhooks.write(webhooks.map((webhook) => ({ ...webhook, ...reader })));
    });
  }

  /** It takes its turn like any message, so that the button cannot pass a service's rate. */
  async test(id: string): Promise<Outcome | undefined> {
    for (;;) {
      const webhook = (await this.load()).find((stored) => stored.id === id);
      if (!webhook || this.hub.closed.aborted) return undefined;
      const history = this.records.deliveries.of(id);
      if (pausedUntil(history) > Date.now()) return { failure: history.outcome?.failure };
      const wait = freeAt(history, webhook, this.timing) - Date.now();
      if (wait > 0) await delay(Math.min(wait, SERVICES[webhook.format].gapMs));
      else {
        const outcome = await this.attempt(webhook, nextNumber(history), { id: newMessageId(), alerts: [] });
        if (outcome) return outcome;
      }
    }
  }

  private async load(): Promise<Webhook[]> {
    const webhooks = await this.records.webhooks.read();
    if (webhooks.length > 0) await this.records.deliveries.load();
    return webhooks;
  }

  private async sendDue(webhook: Webhook): Promise<void> {
    const history = this.records.deliveries.of(webhook.id);
    const due = dueOf(webhook, history, this.standing.candidatesFor(webhook), this.timing);
    if (!due) return;
    // Taken before anything is awaited, so that an attempt by another dashboard meanwhile voids this plan.
    const number = nextNumber(history);
    // It may have been snoozed in that dashboard just now.
    await this.records.settings.load();
    const all = {
      id: due.messageId ?? newMessageId(),
      alerts: await this.standing.alertsOf(due.items, webhook),
    };
    const alerts = inLocale(webhook.locale, () => thoseThatFit(all, webhook));
    if (alerts.length > 0 && !this.hub.closed.aborted)
      await this.attempt(webhook, number, { ...all, alerts });
  }

  /** Returns nothing if another attempt came first. */
  private async attempt(webhook: Webhook, number: number, message: Message): Promise<Outcome | undefined> {
    const { deliveries } = this.records;
    const itemIds = message.alerts.map(({ id }) => id);
    const id = await deliveries.begin(webhook.id, { number, messageId: message.id, itemIds });
    if (id === undefined) return undefined;
    const outcome = await send(message, webhook, this.timing.timeoutMs);
    await deliveries.finish(webhook.id, id, outcome);
    this.problems.delete(webhook.id);
    return outcome;
  }

  private statusOf(webhook: Webhook): WebhookStatus {
    const { id, format, locale, origin, url, secret } = webhook;
    const open = new Set(this.standing.candidatesFor(webhook).map((item) => item.id));
    const health = healthOf(this.records.deliveries.of(id), (itemId) => open.has(itemId));
    const signed = Boolean(secret) && format !== 'slack';
    return { id, format, locale, origin, host: new URL(url).host, signed, ...health };
  }
}

function newMessageId(): string {
  return `msg_${randomUUID().replaceAll('-', '')}`;
}

function wordsOf(error: unknown): Worded {
  return { message: messageOf(error), phrase: error instanceof WordedError ? error.phrase : undefined };
}
