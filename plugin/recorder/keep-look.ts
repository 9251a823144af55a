/** Turns what a look at one checkout has found into records. */
import { createHmac } from 'node:crypto';
import {
  contentIdOf,
  RECORDING_LIMITS,
  type CallRef,
  type FileVersion,
  type RecordedFile,
  type Snapshot,
} from '@/lib/recording';
import type { Checkout, Difference, Look } from './checkout';
import { followHead } from './head-moves';
import { keepContents, keepCopies } from './keep-content';
import { privacyIn } from './privacy';
import type { TeamStore } from './store';

/** A call, with all the text of its arguments, which is never stored. */
export interface Claimant extends CallRef {
  text: string;
}

export async function keepLook(
  checkout: Checkout,
  look: Look,
  store: TeamStore,
  claimants: Claimant[],
): Promise<Pick<Snapshot, 'files' | 'git'>> {
  const isFirst = checkout.lookedAt === undefined;
  const filled = isFirst ? [...checkout.index.versions].map(([path, after]) => ({ path, after })) : [];
  const found: Difference[] = [...filled, ...look.differences];
  const isPrivate = await privacyIn(checkout, found);
  const open = (differences: Difference[]): Difference[] =>
    differences.filter((one) => !isPrivate(one) && !one.wasIgnored);
  if (isFirst) {
    await keepCopies(checkout, open(found), store);
    return { files: [], git: [] };
  }

  // A move is one event. Only where it touches the Team's own work is its effect on a file kept.
  const isKnown = (version?: FileVersion): boolean => !!version && store.isEvidence(contentIdOf(version));
  const { git, movedPaths } = await followHead(checkout, look, isKnown);
  const listed = found.filter(
    ({ path, before, after }) => !movedPaths.has(path) || isKnown(before) || isKnown(after),
  );
  const wanted = open(listed)
    .filter(({ nowIgnored }) => !nowIgnored)
    .slice(0, RECORDING_LIMITS.keptFiles);
  const omissions = await keepContents(checkout, wanted, store);
  const isKept = (difference: Difference): boolean => omissions.has(difference) && !omissions.get(difference);
  await keepCopies(
    checkout,
    open(found).filter((one) => !isKept(one)),
    store,
  );

  const { prefix, worktree } = checkout.place;
  const hide = (version?: FileVersion): FileVersion | undefined =>
    version && `private:${createHmac('sha256', checkout.secret).update(version).digest('base64url')}`;
  const files = listed.map((difference): RecordedFile => {
    const { path, before, after, nowIgnored, wasIgnored } = difference;
    const place = { path: prefix + path, worktree, byGit: movedPaths.has(path) || undefined };
    if (nowIgnored) return { ...place, nowIgnored };
    if (wasIgnored)
      return { ...place, after: isPrivate(difference) ? hide(after) : after, omitted: 'was-ignored' };
    if (isPrivate(difference))
      return { ...place, before: hide(before), after: hide(after), omitted: 'private' };
    if (!isKept(difference))
      return { ...place, before, after, omitted: omissions.get(difference) ?? 'too-many' };
    const beyond =
      claimants.length > 1 ? claimants.filter((call) => addsMoreThanSaid(difference, call, store)) : [];
    return {
      ...place,
      before,
      after,
      beyond: beyond.length > 0 ? beyond.map(({ log, seq }) => ({ log, seq })) : undefined,
    };
  });
  return { files, git };
}

/** For a call that names the file. An edit may give only part of a line, so each line that went allows for one. */
function addsMoreThanSaid(
  { path, before, content }: Difference,
  { text }: Claimant,
  store: TeamStore,
): boolean {
  if (!content || !text.includes(path.slice(path.lastIndexOf('/') + 1))) return false;
  const linesIn = (bytes?: Buffer): Set<string> =>
    new Set(
      bytes
        ?.toString()
        .split('\n')
        .map((line) => line.trim()),
    );
  const [had, has] = [linesIn(before ? store.read(contentIdOf(before)) : undefined), linesIn(content)];
  const unsaid = [...has].filter((line) => !had.has(line) && !text.includes(line));
  return unsaid.length > [...had].filter((line) => !has.has(line)).length;
}
