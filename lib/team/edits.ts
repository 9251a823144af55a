/** Rules for changing a task's text. What we show of it is masked, and a mask must never replace the secret. */
import { isDeepEqual } from 'remeda';
import type { TaskFields } from './actions';

export const MASK = '[masked]';

export const TEXT_FIELDS = ['subject', 'description'] as const;
export type TaskText = Pick<TaskFields, (typeof TEXT_FIELDS)[number]>;

/** Only these are sent, so a field is left alone unless it was edited. */
export function changedFields(before: TaskFields, after: Partial<TaskFields>): Partial<TaskFields> {
  const names = [...TEXT_FIELDS, 'writeScopes'] as const;
  const changed = names.filter(
    (name) => after[name] !== undefined && !isDeepEqual(after[name], before[name]),
  );
  return Object.fromEntries(changed.map((name) => [name, after[name]]));
}

/** A text that is shown with no mask is the true text. */
export function holdsMask(text: Partial<TaskText>): boolean {
  return TEXT_FIELDS.some((name) => text[name]?.includes(MASK));
}

/** Whether `edited` has a mask, and lacks something of `stored` that a mask stands for in `shown`. */
export function masksSecret(stored: string, shown: string, edited: string): boolean {
  const countIn = (text: string, part: string): number => text.split(part).length;
  return (
    edited.includes(MASK) &&
    hiddenParts(stored, shown).some((part) => countIn(edited, part) < countIn(stored, part))
  );
}

/** Each comes with the character before it, because a password can be an ordinary word. */
function hiddenParts(stored: string, shown: string): string[] {
  const [first = '', ...rest] = shown.split(MASK);
  const parts: string[] = [];
  let start = first.length;
  for (const [index, visible] of rest.entries()) {
    const end =
      index === rest.length - 1 ? stored.length - visible.length : stored.indexOf(visible, start + 1);
    // If the two do not line up, nothing of the text is known to be safe to lose.
    if (end < start) return [stored];
    if (stored.slice(start, end) !== MASK) parts.push(stored.slice(Math.max(0, start - 1), end));
    start = end + visible.length;
  }
  return parts;
}
