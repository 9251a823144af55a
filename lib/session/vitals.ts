/** The part of the fold that follows an agent's dealings with its model, and the questions that it has left open. */
import type { LoggedCall } from './calls';
import type { Question, SessionEvent, Tokens } from './events';

export interface Vitals {
  /** Requests that the provider has failed since the model last answered. */
  retrying?: { count: number; since: number; error?: string; code?: string };
  contextWindow?: number;
  /** The tokens in its latest request. Missing after a compaction, until the next reply. */
  contextUsed?: number;
  /** Its tokens in each of the last few minutes in which it spent any. */
  spending: { minute: number; tokens: number }[];
  /** Timed questions whose calls have returned. */
  overdue: { callId: string; text: string; questions?: Question[]; since: number }[];
}

export const RATE_MINUTES = 5;
export const minuteOf = (time: number): number => Math.floor(time / 60_000);

export const noVitals = (): Vitals => ({ spending: [], overdue: [] });

/** `returned` are the calls that the event is the result of. */
export function applyVitals(vitals: Vitals, event: SessionEvent, returned: LoggedCall[]): Vitals {
  switch (event.kind) {
    case 'retry': {
      const { count = 0, since = event.time } = vitals.retrying ?? {};
      return { ...vitals, retrying: { count: count + 1, since, error: event.error, code: event.code } };
    }
    case 'said':
    case 'turn-end':
      return vitals.retrying ? { ...vitals, retrying: undefined } : vitals;
    case 'context':
      return { ...vitals, contextWindow: event.window };
    case 'compacted':
      return { ...vitals, contextUsed: undefined };
    case 'usage':
      return withUsage(vitals, event.tokens, minuteOf(event.time));
    case 'answered':
      return { ...vitals, overdue: vitals.overdue.filter(({ callId }) => callId !== event.callId) };
    case 'result': {
      const [asked] = returned;
      if (!event.isPending || asked?.call.type !== 'question') return vitals;
      const { text, questions } = asked.call;
      const left = { callId: asked.callId, text, questions, since: asked.time };
      return { ...vitals, overdue: [...vitals.overdue, left] };
    }
    default:
      return vitals;
  }
}

function withUsage(vitals: Vitals, { input, cached, output }: Tokens, minute: number): Vitals {
  const earlier = vitals.spending.find((spent) => spent.minute === minute)?.tokens ?? 0;
  const others = vitals.spending.filter(
    (spent) => spent.minute !== minute && spent.minute > minute - RATE_MINUTES,
  );
  const spending = [...others, { minute, tokens: earlier + input + cached + output }];
  return { ...vitals, spending, contextUsed: input + cached || vitals.contextUsed };
}
