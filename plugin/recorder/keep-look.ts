/** Turns what a look at one checkout has found into records, and keeps the content that their diffs need. */
import { createHmac } from 'node:crypto';
import { isPrivateFile } from '@/lib/private-files';
import {
  contentIdOf,
  RECORDING_LIMITS,
  type FileVersion,
  type Omission,
  type RecordedFile,
  type Snapshot,
} from '@/lib/recording';
import type { Checkout, Difference, Look } from './checkout';
import { idOf, isBinary, isOrdinary, readFiles } from './read-files';
import { contentsInRepository, idsInRepository, treeChanges } from './repository';
import type { TeamStore } from './store';

const MAX_COPIED_BYTES = 256 * 1024 * 1024;
/** Stands in for a copy of a binary file, of which only that fact is needed. */
const BINARY_MARK = Buffer.from([0]);
const EMPTY_ID = idOf(Buffer.alloc(0));
/** Of these files, git's answer stays under its limit. */
const ASKED_AT_ONCE = 50;

export async function keepLook(
  checkout: Checkout,
  look: Look,
  store: TeamStore,
): Promise<Pick<Snapshot, 'files' | 'git'>> {
  const isFirst = checkout.lookedAt === undefined;
  const filled = isFirst ? [...checkout.index.versions].map(([path, after]) => ({ path, after })) : [];
  const found = [...filled, ...look.differences];
  const isPrivate = privacyIn(checkout, found);
  const open = (differences: Difference[]): Difference[] => differences.filter((one) => !isPrivate(one));
  if (isFirst) {
    await keepCopies(checkout, open(found), store);
    return { files: [], git: [] };
  }

  const { prefix, worktree } = checkout.place;
  const { git, movedPaths } = await followHead(checkout, look);
  // A move is one event. Only where it touches the Team's own work is its effect on a file kept.
  const isKnown = (version?: FileVersion): boolean => !!version && store.isEvidence(contentIdOf(version));
  const listed = look.differences.filter(
    ({ path, before, after }) => !movedPaths.has(path) || isKnown(before) || isKnown(after),
  );
  const wanted = open(listed.filter(({ nowIgnored }) => !nowIgnored)).slice(0, RECORDING_LIMITS.keptFiles);
  const omissions = await keepContents(checkout, wanted, store);
  const others = look.differences.filter((one) => !omissions.has(one) || omissions.get(one) !== undefined);
  await keepCopies(checkout, open(others), store);

  const hide = (version?: FileVersion): FileVersion | undefined =>
    version && `private:${createHmac('sha256', checkout.secret).update(version).digest('base64url')}`;
  const files = listed.map((difference): RecordedFile => {
    const { path, before, after, nowIgnored } = difference;
    const place = { path: prefix + path, worktree, byGit: movedPaths.has(path) || undefined };
    if (nowIgnored) return { ...place, nowIgnored };
    if (isPrivate(difference))
      return { ...place, before: hide(before), after: hide(after), omitted: 'private' };
    return {
      ...place,
      before,
      after,
      omitted: omissions.has(difference) ? omissions.get(difference) : 'too-many',
    };
  });
  return { files, git };
}

/** A copy of a private file is private under any name, and stays so when it is edited. */
function privacyIn(checkout: Checkout, differences: Difference[]): (difference: Difference) => boolean {
  const { privatePaths } = checkout;
  for (const { path } of differences) if (isPrivateFile(path)) privatePaths.add(path);
  const idsOf = (...versions: (FileVersion | undefined)[]): string[] =>
    versions.flatMap((version) => (version && isOrdinary(version) ? contentIdOf(version) : []));
  const ids = new Set([
    ...[...privatePaths].flatMap((path) => idsOf(checkout.index.versions.get(path))),
    ...differences.flatMap(({ path, after }) => (privatePaths.has(path) ? idsOf(after) : [])),
  ]);
  ids.delete(EMPTY_ID);
  const copies = differences.filter(
    ({ path, after }) => !privatePaths.has(path) && idsOf(after).some((id) => ids.has(id)),
  );
  for (const { path } of copies) privatePaths.add(path);
  return ({ path }) => privatePaths.has(path);
}

async function followHead(
  { git: run, place: { worktree } }: Checkout,
  { differences, headChanges }: Look,
): Promise<{ git: Snapshot['git']; movedPaths: Set<string> }> {
  const hasMove = headChanges.some(({ kind }) => kind === 'move');
  const steps = [];
  for (const change of headChanges)
    steps.push({ ...change, tree: hasMove ? await treeChanges(run, change.from, change.commit) : undefined });
  const committed = new Set(
    steps.flatMap(({ kind, tree = [] }) => (kind === 'commit' ? [...tree].map(([path]) => path) : [])),
  );
  const movedPaths = new Set<string>();
  const git = steps.map(({ kind, commit, text, tree }) => {
    if (kind === 'commit') return { kind, commit, text, worktree };
    const moved = differences.filter((difference) => {
      const change = tree?.get(difference.path);
      return change && !committed.has(difference.path) && endsAs(difference, change.afterId);
    });
    for (const { path } of moved) movedPaths.add(path);
    return { kind, commit, text, worktree, files: moved.length };
  });
  return { git, movedPaths };
}

/** Git may have changed the line endings, or fetched a large file for its pointer. */
function endsAs({ after, content }: Difference, id?: string): boolean {
  if (after === undefined || id === undefined) return after === id;
  if (contentIdOf(after) === id || !content || isBinary(content)) return true;
  return idOf(Buffer.from(content.toString('latin1').replaceAll('\r\n', '\n'), 'latin1')) === id;
}

/** Keeps both sides of each difference as evidence, or says why not. */
async function keepContents(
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
async function keepCopies(checkout: Checkout, differences: Difference[], store: TeamStore): Promise<void> {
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
