/**
 * Gives `target` a field that is worked out when it is first read. It is an own, enumerable field, so a copy has
 * its value, and so does whatever crosses to another thread or goes into the cache.
 */
export function withLazy<T extends object, Key extends string, Value>(
  target: T,
  key: Key,
  compute: () => Value,
): T & Record<Key, Value> {
  let known: { value: Value } | undefined;
  const get = (): Value => (known ??= { value: compute() }).value;
  return Object.defineProperty(target, key, { enumerable: true, get }) as T & Record<Key, Value>;
}
