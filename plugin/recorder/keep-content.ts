/** Keeps the content that diffs need. */
import { contentIdOf, type Omission } from '@/lib/recording';
import type { Checkout, Difference } from './checkout';
import { idOf, isBinary, isOrdinary, readFiles } from './read-files';
import { contentsInRepository, idsInRepository } from './repository';
import type { TeamStore } from './store';

const MAX_COPIED_BYTES = 256 * 1024 * 1024;
/** Stands in for a copy of a binary file, of which only that fact is needed. */
const BINARY_MARK = Buffer.from([0]);
/** Of these files, git's answer stays under its limit. */
const ASKED_AT_ONCE = 50;

/** Keeps both sides of each difference as evidence, or says why not. */
export async function keepContents(
  checkout: Checkout,
  differences: Difference[],
  store: TeamStore,
): Promise<Map<Difference, Omission | undefined>> {
  const omissions = new Map<Difference, Omission | undefined>();
  for (let at = 0; at < differences.length; at += ASKED_AT_ONCE) {
    const some = differences.slice(at, at + ASKED_AT_ONCE);
    const earlier = await earlierContents(checkout, some, store);
    for (const difference of some) {
      const { before, after, content } = difference;
      const sides = [
        ...(before
          ? [{ version: before, content: earlier.get(contentIdOf(before)), lack: 'lost' as const }]
          : []),
        ...(after ? [{ version: after, content, lack: 'too-many' as const }] : []),
      ];
      const special = sides.find(({ version }) => !isOrdinary(version))?.version.split(':')[0] as
        Omission | undefined;
      const binary = sides.some((side) => side.content && isBinary(side.content)) ? 'binary' : undefined;
      const omission = special ?? binary ?? sides.find((side) => !side.content)?.lack;
      omissions.set(difference, omission);
      for (const side of omission ? [] : sides)
        if (side.content) await store.keep(contentIdOf(side.version), side.content, true);
    }
  }
  return omissions;
}

async function earlierContents(
  { git, repository }: Checkout,
  differences: Difference[],
  store: TeamStore,
): Promise<Map<string, Buffer | undefined>> {
  const ids = differences.flatMap(({ before }) => (before && isOrdinary(before) ? contentIdOf(before) : []));
  const contents = new Map(ids.map((id) => [id, store.read(id)]));
  const missing = ids.filter((id) => !contents.get(id));
  const found =
    repository && missing.length > 0 ? await contentsInRepository(git, missing).catch(() => []) : [];
  // By its real id, since an agent can write to the repository's objects.
  for (const content of found) contents.set(idOf(content), content);
  return contents;
}

/** Copies what the repository does not hold, so that a later change to these files has something to be compared with. */
export async function keepCopies(
  checkout: Checkout,
  differences: Difference[],
  store: TeamStore,
): Promise<void> {
  const ids = new Map(
    differences.flatMap(({ path, after }) =>
      after && isOrdinary(after) ? [[path, contentIdOf(after)]] : [],
    ),
  );
  if (ids.size === 0) return;
  const held =
    checkout.repository && (await idsInRepository(checkout.git, [...ids.values()]).catch(() => undefined));
  const paths = [...ids].flatMap(([path, id]) => (held?.has(id) ? [] : path));
  let room = MAX_COPIED_BYTES;
  await readFiles(checkout.place.folder, paths, async (path, { version, content }) => {
    if (!version || !content || contentIdOf(version) !== ids.get(path)) return;
    const copy = isBinary(content) ? BINARY_MARK : content;
    if ((room -= copy.length) >= 0) await store.keep(contentIdOf(version), copy, false);
  });
}
