/** Tells the files whose content must never be kept. A copy of one is private under any name, and stays so. */
import { isPrivateFile } from '@/lib/private-files';
import { contentIdOf, type FileVersion } from '@/lib/recording';
import type { Checkout, Difference } from './checkout';
import { idOf, isOrdinary, readFiles } from './read-files';

const EMPTY_ID = idOf(Buffer.alloc(0));

const idIn = (version?: FileVersion): string =>
  version && isOrdinary(version) ? contentIdOf(version) : EMPTY_ID;

/** By checkout, all that its private files have been seen to hold. It is never stored. */
const privateIds = new WeakMap<Checkout, Set<string>>();

export async function privacyIn(
  checkout: Checkout,
  differences: Difference[],
): Promise<(difference: Difference) => boolean> {
  const { privatePaths, index, place } = checkout;
  const isNamedSo = (path: string): boolean => isPrivateFile(place.prefix + path);
  const ids = privateIds.get(checkout) ?? new Set<string>();
  // Most private files are ignored, and so are read for nothing but this.
  if (!privateIds.has(checkout) || differences.some(({ before }) => !before)) {
    const ignored = (await checkout.ignoredFiles()).filter(isNamedSo);
    await readFiles(place.folder, ignored, (_, { version }) => ids.add(idIn(version)));
  }
  privateIds.set(checkout, ids);

  for (const { path } of differences) if (isNamedSo(path)) privatePaths.add(path);
  for (const path of privatePaths) ids.add(idIn(index.versions.get(path)));
  for (const { path, after } of differences) if (privatePaths.has(path)) ids.add(idIn(after));
  ids.delete(EMPTY_ID);
  for (const { path, after } of differences) if (ids.has(idIn(after))) privatePaths.add(path);
  return ({ path }) => privatePaths.has(path);
}
