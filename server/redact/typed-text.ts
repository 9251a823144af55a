/** What a person types is stored and delivered as it is. Readers get it through these. */
import type { Verdict } from '@/lib/team/verdicts';
import type { Action, Outcome } from '@/lib/team/actions';
import { maskSecrets } from './mask-secrets';

export function maskVerdict(verdict: Verdict): Verdict {
  return maskFields(verdict, ['reviewer', 'note']);
}

export function maskAction(action: Action): Action {
  return maskFields(action, ['subject', 'description', 'reason', 'text']);
}

/** dsh may quote what it was sent. */
export function maskOutcome(outcome: Outcome): Outcome {
  return maskFields(outcome, ['message', 'cause']);
}

type FieldOf<T> = T extends unknown ? keyof T : never;

function maskFields<T extends object>(record: T, names: FieldOf<T>[]): T {
  const fields = Object.entries(record).map(([name, value]: [string, unknown]) => [
    name,
    typeof value === 'string' && names.includes(name as FieldOf<T>) ? maskSecrets(value) : value,
  ]);
  return Object.fromEntries(fields) as T;
}
