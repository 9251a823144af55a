/** What a webhook is due to be sent. It rests only on stored times, so a restart changes nothing. */
import type { DeliveryFailure } from '@/lib/webhooks';
import type { History, Unsent } from '@/server/records/deliveries';
import type { Webhook } from '@/server/records/webhooks';
import { SERVICES } from './services';

export const TIMING = {
  tickMs: 1000,
  /** How long an item must last. Without a live dsh it is longer, to outlast a bridge that is reconnecting. */
  settleMs: { live: 3000, other: 10_000 },
  /** How long a settled item waits for those that came just after it. */
  gatherMs: 6000,
  timeoutMs: 15_000,
  /** After this, an attempt with no outcome was a dashboard's that died. */
  leaseMs: 25_000,
  retryMs: { first: 5000, longest: 900_000 },
};
export type Timing = typeof TIMING;

export interface Candidate {
  id: string;
  teamId: string;
  settledAt: number;
}

export interface Due {
  /** Set for a retry. */
  messageId?: string;
  items: Candidate[];
}

/** When the last attempt is over, and the service's rate allows another. */
export function freeAt({ attempt, outcome }: History, { format }: Webhook, timing: Timing): number {
  if (!attempt) return 0;
  return outcome?.id === attempt.id ? outcome.time + SERVICES[format].gapMs : attempt.time + timing.leaseMs;
}

export function pausedUntil({ outcome }: History): number {
  return outcome?.pauseMs === undefined ? 0 : outcome.time + outcome.pauseMs;
}

function retryAt({ tries, triedAt }: Unsent, { retryMs }: Timing): number {
  return triedAt + Math.min(retryMs.first * 2 ** (tries - 1), retryMs.longest);
}

/**
 * A retry keeps its message's id, and so may lose items but never gain one: a receiver that has seen the id drops it.
 * Each message backs off alone, so that one which a service will not take does not hold up the rest.
 */
export function dueOf(
  webhook: Webhook,
  history: History,
  candidates: Candidate[],
  timing: Timing,
  now = Date.now(),
): Due | undefined {
  if (history.outcome?.failure?.kind === 'gone') return undefined;
  if (now < Math.max(freeAt(history, webhook, timing), pausedUntil(history))) return undefined;
  const open = candidates.filter(({ id }) => !history.done.has(id));
  const hasSettled = ({ settledAt }: Candidate): boolean => settledAt <= now;
  const unsent = [...history.unsent.values()].sort((a, b) => a.triedAt - b.triedAt);

  const tried = new Set(unsent.flatMap(({ itemIds }) => itemIds));
  const fresh = open.filter(({ id }) => !tried.has(id));
  const gathered =
    fresh.every(hasSettled) || fresh.some(({ settledAt }) => settledAt + timing.gatherMs <= now);
  if (fresh.length > 0 && gathered) return { items: fresh.filter(hasSettled) };

  for (const message of unsent) {
    const items = open.filter(({ id }) => message.itemIds.includes(id));
    if (items.length > 0 && items.every(hasSettled) && retryAt(message, timing) <= now)
      return { messageId: message.messageId, items };
  }
  return undefined;
}

export interface Health {
  /** When the last attempt ended. */
  time?: number;
  failure?: DeliveryFailure;
}

/** A success does not hide an alert that still fails. `isOpen` says whether an item is still to be sent. */
export function healthOf({ outcome, unsent }: History, isOpen: (itemId: string) => boolean): Health {
  const stuck = [...unsent.values()].find(({ failure, itemIds }) => failure && itemIds.some(isOpen));
  if (stuck && !outcome?.failure) return { time: stuck.triedAt, failure: stuck.failure };
  return { time: outcome?.time, failure: outcome?.failure };
}
