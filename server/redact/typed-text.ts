/** What a person types is stored and delivered as it is. Readers get it through these. */
import type { Reviews, Verdict } from '@/lib/team/verdicts';
import type { Action, Outcome } from '@/lib/team/actions';
import { maskKeepingLines, maskSecrets } from './mask-secrets';

export function maskReviews({ verdicts, waivers, closures }: Reviews): Reviews {
  return {
    verdicts: verdicts.map(maskVerdict),
    waivers: waivers.map((waiver) => maskFields(waiver, ['reviewer', 'reason', 'finding'])),
    closures: closures.map((closure) => maskFields(closure, ['reason'])),
  };
}

function maskVerdict(verdict: Verdict): Verdict {
  const comments = verdict.comments?.map(({ quote, ...comment }) => ({
    ...maskFields(comment, ['text']),
    ...(quote && { quote: maskKeepingLines(quote.join('\n')).split('\n') }),
  }));
  return { ...maskFields(verdict, ['reviewer', 'note']), ...(comments && { comments }) };
}

export function maskAction(action: Action): Action {
  const masked = maskFields(action, ['subject', 'description', 'reason', 'text']);
  if (masked.kind !== 'answer' || !masked.answers) return masked;
  const answers = masked.answers.map((answer) => ({
    ...maskFields(answer, ['custom']),
    selected: answer.selected.map(maskSecrets),
  }));
  return { ...masked, answers };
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
