/**
 * The wire form of `team.watch`. A delta holds only stored fields that changed. Readiness and overlap can
 * change on every task at once, so the receiver derives them and a delta never grows with the board.
 */
import { isDeepEqual } from 'remeda';
import { deriveTeamAgain } from './derive';
import type { DatedTask, Member, Team, TeamFacts, TeamRecord } from './model';

interface Patch<T> {
  id: string;
  set: Partial<T>;
  unset?: string[];
}

interface ListDelta<T> {
  /** A patch with a new id adds an item at the end. */
  patches: Patch<T>[];
  removed?: string[];
  /** Every id, sent only when the order is not the old one plus the new items. */
  order?: string[];
}

/** What is too large for the stream. A delta only says that it is time to ask for it again. */
export const STALE_TOPICS = ['audit', 'messages', 'neighbours', 'inbox'] as const;
export type StaleTopic = (typeof STALE_TOPICS)[number];

export interface TeamDelta {
  type: 'delta';
  team?: Patch<TeamFacts>;
  members?: ListDelta<Member>;
  tasks?: ListDelta<DatedTask>;
  stale?: StaleTopic[];
}

export type TeamUpdate = { type: 'snapshot'; team: Team } | TeamDelta;

/** Returns nothing when nothing changed. */
export function diffTeam(before: TeamRecord, after: TeamRecord): TeamDelta | undefined {
  const team = diffItem(factsOf(before), factsOf(after));
  const members = diffList(before.members, after.members);
  const tasks = diffList(before.tasks, after.tasks);
  return team || members || tasks ? { type: 'delta', team, members, tasks } : undefined;
}

export function applyDelta(team: Team, delta: TeamDelta): Team {
  return deriveTeamAgain(team, {
    ...(delta.team ? patchItem(factsOf(team), delta.team) : team),
    members: patchList(team.members, delta.members),
    tasks: patchList<DatedTask>(team.tasks, delta.tasks),
  });
}

function factsOf({ members: _members, tasks: _tasks, ...facts }: TeamRecord): TeamFacts {
  return facts;
}

function diffItem<T extends { id: string }>(before: T | undefined, after: T): Patch<T> | undefined {
  if (before === after) return undefined;
  const keys = Object.keys({ ...before, ...after }) as (keyof T & string)[];
  const changed = keys.filter((key) => !isDeepEqual(before?.[key], after[key]));
  if (changed.length === 0) return undefined;
  const set: Partial<T> = {};
  for (const key of changed) if (after[key] !== undefined) set[key] = after[key];
  const unset = changed.filter((key) => after[key] === undefined);
  return { id: after.id, set, unset: unset.length > 0 ? unset : undefined };
}

function patchItem<T>(item: T | undefined, { set, unset = [] }: Patch<T>): T {
  return Object.fromEntries(Object.entries({ ...item, ...set }).filter(([key]) => !unset.includes(key))) as T;
}

function diffList<T extends { id: string }>(before: T[], after: T[]): ListDelta<T> | undefined {
  const known = new Map(before.map((item) => [item.id, item]));
  const ids = after.map((item) => item.id);
  const kept = new Set(ids);
  const patches = after.flatMap((item) => diffItem(known.get(item.id), item) ?? []);
  const removed = [...known.keys()].filter((id) => !kept.has(id));
  const reordered = [...known.keys()].filter((id) => kept.has(id)).some((id, index) => ids[index] !== id);
  if (patches.length === 0 && removed.length === 0 && !reordered) return undefined;
  return { patches, removed: removed.length > 0 ? removed : undefined, order: reordered ? ids : undefined };
}

function patchList<T extends { id: string }>(items: T[], delta?: ListDelta<T>): T[] {
  if (!delta) return items;
  const byId = new Map(items.map((item) => [item.id, item]));
  for (const id of delta.removed ?? []) byId.delete(id);
  for (const patch of delta.patches) byId.set(patch.id, patchItem(byId.get(patch.id), patch));
  return delta.order ? delta.order.flatMap((id) => byId.get(id) ?? []) : [...byId.values()];
}
