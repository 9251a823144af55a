/** Remembers what was worked out from lists of deeds. A deed stays the same object for as long as it is the same. */

type List = readonly unknown[];

const isSame = (a: List, b?: List): boolean =>
  a.length === b?.length && a.every((item, index) => item === b[index]);

export class Memo<T> {
  private readonly known = new Map<string, { lists: List[]; value: T }>();

  get(key: string, lists: List[], compute: () => T): T {
    const known = this.known.get(key);
    if (known?.lists.every((list, index) => isSame(list, lists[index]))) return known.value;
    const value = compute();
    this.known.set(key, { lists, value });
    return value;
  }
}
