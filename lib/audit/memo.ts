/** Remembers what was worked out from lists of deeds. A deed stays the same object for as long as it is the same. */
import { isShallowEqual } from 'remeda';

export class Memo<T> {
  private readonly known = new Map<string, { lists: readonly (readonly unknown[])[]; value: T }>();

  get(key: string, lists: readonly (readonly unknown[])[], compute: () => T): T {
    const known = this.known.get(key);
    if (known?.lists.every((list, index) => isShallowEqual(list, lists[index]))) return known.value;
    const value = compute();
    this.known.set(key, { lists, value });
    return value;
  }
}
