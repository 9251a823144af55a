/** What a person types is stored and delivered as it is. Readers get it through these. */
import type { Verdict } from '@/lib/team/verdicts';
import type { Action, Outcome } from '@/lib/team/actions';
import { maskSecrets } from './mask-secrets';

export type Mask = (text: string) => string;

/** For a store that reads its whole file again and again. It holds no more than that file does. */
export function rememberingMask(): Mask {
  const known = new Map<string, string>();
  return (text) => {
    const masked = known.get(text) ?? maskSecrets(text);
    known.set(text, masked);
    return masked;
  };
}

export function maskVerdict(verdict: Verdict, mask: Mask): Verdict {
  return maskFields(verdict, ['reviewer', 'note'], mask);
}

export function maskAction(action: Action, mask: Mask): Action {
  return maskFields(action, ['subject', 'description', 'reason', 'text'], mask);
}

/** dsh may quote what it was sent. */
export function maskOutcome(outcome: Outcome, mask: Mask = maskSecrets): Outcome {
  return maskFields(outcome, ['message', 'cause'], mask);
}

type FieldOf<T> = T extends unknown ? keyof T : never;

function maskFields<T extends object>(record: T, names: FieldOf<T>[], mask: Mask): T {
  const fields = Object.entries(record).map(([name, value]: [string, unknown]) => [
    name,
    typeof value === 'string' && names.includes(name as FieldOf<T>) ? mask(value) : value,
  ]);
  return Object.fromEntries(fields) as T;
}
