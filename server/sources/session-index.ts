/** Every session that any source holds, and which of several copies of it counts. */
import { firstBy, sortBy } from 'remeda';
import { folderKey, standingOfKeys } from '@/lib/audit/folders';
import type { SessionState } from '@/lib/session/fold';
import type { FollowedLog } from './followed-log';
import { isWithin } from './source-spec';
import type { Source } from './source';

export interface IndexedSession {
  log: FollowedLog;
  source: Source;
  state: SessionState;
  lastEventAt: number;
}

interface Period {
  from: number;
  to: number;
}

export class SessionIndex {
  private readonly copies = new Map<string, { log: FollowedLog; source: Source }[]>();
  /** By the key of their folder, each with the time that its log spans. */
  private readonly roots = new Map<string, Map<string, Period>>();
  private readonly childIds = new Map<string, Set<string>>();

  add(log: FollowedLog, source: Source): void {
    if (!log.state) return;
    const { id, parentId, cwd, createdAt } = log.state.header;
    const copies = this.copies.get(id) ?? [];
    if (!copies.some((copy) => copy.log === log)) this.copies.set(id, [...copies, { log, source }]);
    if (parentId !== undefined)
      this.childIds.set(parentId, (this.childIds.get(parentId) ?? new Set<string>()).add(id));
    else if (cwd !== null) {
      const key = folderKey(cwd);
      const roots = this.roots.get(key) ?? new Map<string, Period>();
      const to = Math.max(createdAt, log.cursor?.lastEventAt ?? 0, roots.get(id)?.to ?? 0);
      this.roots.set(key, roots.set(id, { from: createdAt, to }));
    }
  }

  /**
   * The root sessions of which some copy has, or had, this cwd. Of the folders inside and above it, which can hold a
   * whole home's sessions, only those that were active in `period`.
   */
  rootIdsNear(cwd: string, period: Period): string[] {
    const ours = folderKey(cwd);
    const ids = new Set<string>();
    for (const [key, roots] of this.roots) {
      const standing = standingOfKeys(ours, key);
      if (!standing) continue;
      for (const [id, { from, to }] of roots)
        if (standing === 'same' || (from < period.to && to >= period.from)) ids.add(id);
    }
    return [...ids];
  }

  /** What has been read of a session and of its descendants. */
  statesUnder(rootId: string): SessionState[] {
    const ids = new Set([rootId]);
    for (const id of ids) for (const childId of this.childIds.get(id) ?? []) ids.add(childId);
    return [...ids].flatMap((id) => this.get(id)?.state ?? []);
  }

  has(id: string): boolean {
    return this.copies.has(id);
  }

  ids(): string[] {
    return [...this.copies.keys()];
  }

  /** A session as `lead`'s Team sees it. A dropped file can add nothing to a Team that was served. */
  get(id: string, lead?: IndexedSession): IndexedSession | undefined {
    const takesDropped = !lead || lead.source.spec.dropped === true;
    const candidates = this.copiesOf(id).filter(({ source }) => takesDropped || !source.spec.dropped);
    if (candidates.length < 2) return candidates[0];
    const progress = new Map(candidates.map((copy) => [copy, this.progressOf(copy)]));
    return firstBy(
      candidates,
      [({ log, source }) => source === lead?.source && source.spec.dropped === true && !log.vanished, 'desc'],
      [({ source }) => !source.spec.dropped, 'desc'],
      [({ source }) => source.hasBridge, 'desc'],
      [({ log }) => log.found.location.kind === 'bridge', 'desc'],
      [({ log }) => !log.vanished, 'desc'],
      [({ source }) => source === lead?.source, 'desc'],
      [({ state }) => state.header.format, 'desc'],
      // The Lead's log holds the board, so members that have got further do not make up for one that is cut short.
      [({ lastEventAt }) => lastEventAt, 'desc'],
      [({ log }) => log.cursor?.nextSeq ?? 0, 'desc'],
      [(copy) => progress.get(copy)?.lastEventAt ?? 0, 'desc'],
      [(copy) => progress.get(copy)?.events ?? 0, 'desc'],
      // dsh's own logs say more than a bundle of them, and a later bundle has the later verdicts.
      [({ log }) => log.found.bundle?.createdAt ?? Infinity, 'desc'],
      [({ source }) => source.bridges !== undefined, 'desc'],
      // The other logs beside it may be its neighbours'.
      [({ source }) => source.logs.size, 'desc'],
      // Of equal drops, the first stays.
      ({ log, source }) => (source.spec.dropped ? '' : log.found.path),
    );
  }

  /** The copies of a session that has several, if they have yet to be read. Only their events tell which counts. */
  unreadRivals(id: string): FollowedLog[] {
    const copies = this.copies.get(id) ?? [];
    return copies.length < 2 ? [] : copies.map(({ log }) => log).filter(({ opened }) => !opened);
  }

  /** The session at the top of this one's tree, if every log on the way was found. */
  rootIdOf(id: string): string | undefined {
    const line = new Set([id]);
    for (const each of line) {
      const header = this.get(each)?.state.header;
      if (header && header.parentId === undefined) return each;
      if (header?.parentId !== undefined) line.add(header.parentId);
    }
    return undefined;
  }

  childIdsOf(parentId: string, lead: IndexedSession): string[] {
    const children = [...(this.childIds.get(parentId) ?? [])].flatMap(
      (id) => this.get(id, lead)?.state.header ?? [],
    );
    return sortBy(
      children,
      ({ createdAt }) => createdAt,
      ({ id }) => id,
    ).map(({ id }) => id);
  }

  private copiesOf(id: string): IndexedSession[] {
    return (this.copies.get(id) ?? []).flatMap(({ log, source }) => {
      const { state, cursor } = log;
      return state?.header.id === id && cursor && isAskedFor(log, source)
        ? [{ log, source, state, lastEventAt: cursor.lastEventAt }]
        : [];
    });
  }

  /** How far the logs of a session's descendants have got, where this copy of it was found. */
  private progressOf({ state, source }: IndexedSession): { lastEventAt: number; events: number } {
    const progress = { lastEventAt: 0, events: 0 };
    const ids = new Set(this.childIds.get(state.header.id));
    for (const id of ids) {
      const copy = this.copiesOf(id).find((one) => one.source === source);
      progress.lastEventAt = Math.max(progress.lastEventAt, copy?.lastEventAt ?? 0);
      progress.events += copy?.log.cursor?.nextSeq ?? 0;
      for (const childId of this.childIds.get(id) ?? []) ids.add(childId);
    }
    return progress;
  }
}

/** Outside the part that was asked for, only subagents are of use. */
export function isAskedFor({ found, state }: FollowedLog, { spec }: Source): boolean {
  if (spec.focus === undefined || isWithin(found.key, spec.focus) || state?.header.parentId !== undefined)
    return true;
  return found.location.kind === 'bridge' && spec.focus.endsWith(found.location.sessionId);
}
