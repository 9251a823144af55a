import { useEffect, useEffectEvent } from 'react';
import { tinykeys } from 'tinykeys';

/** Listens on the whole page for keys, written as tinykeys does. `keys` should be a constant. */
export function useKeys(keys: readonly string[], onPress: (event: KeyboardEvent) => void): void {
  const press = useEffectEvent(onPress);
  useEffect(
    () =>
      tinykeys(window, Object.fromEntries(keys.map((key) => [key, (event: KeyboardEvent) => press(event)]))),
    [keys],
  );
}
