/** Rules for changing a task's text. What we show of it is masked, and must never be written back. */
import { isDeepEqual } from 'remeda';
import type { TaskFields } from './actions';
import { refusal, type Refusal } from './refusals';

export const MASK = '[masked]';

/** Only these are sent, so a field that holds a masked secret is left alone unless it was edited. */
export function changedFields(before: TaskFields, after: Partial<TaskFields>): Partial<TaskFields> {
  const names = ['subject', 'description', 'writeScopes'] as const;
  const changed = names.filter(
    (name) => after[name] !== undefined && !isDeepEqual(after[name], before[name]),
  );
  return Object.fromEntries(changed.map((name) => [name, after[name]]));
}

export function maskRefusal({ subject, description }: Partial<TaskFields>): Refusal | undefined {
  return subject?.includes(MASK) || description?.includes(MASK) ? refusal('MASKED_TEXT') : undefined;
}
