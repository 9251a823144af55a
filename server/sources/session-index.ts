/** Every session that any origin holds, and which of several copies of it counts. */
import { firstBy, sortBy } from 'remeda';
import type { SessionState } from '@/lib/session/fold';
import type { FollowedLog } from './followed-log';
import { isWithin } from './origin';
import type { OriginLogs } from './origin-logs';

export interface IndexedSession {
  log: FollowedLog;
  source: OriginLogs;
  state: SessionState;
  lastEventAt: number;
}

export class SessionIndex {
  private readonly copies = new Map<string, { log: FollowedLog; source: OriginLogs }[]>();
  private readonly rootIds = new Map<string | null, Set<string>>();
  private readonly childIds = new Map<string, Set<string>>();

  add(log: FollowedLog, source: OriginLogs): void {
    if (!log.state) return;
    const { id, parentId, cwd } = log.state.header;
    const copies = this.copies.get(id) ?? [];
    if (!copies.some((copy) => copy.log === log)) this.copies.set(id, [...copies, { log, source }]);
    if (parentId !== undefined)
      this.childIds.set(parentId, (this.childIds.get(parentId) ?? new Set<string>()).add(id));
    else this.rootIds.set(cwd, (this.rootIds.get(cwd) ?? new Set<string>()).add(id));
  }

  /** The root sessions of which some copy has, or had, this cwd. */
  rootIdsIn(cwd: string): string[] {
    return [...(this.rootIds.get(cwd) ?? [])];
  }

  has(id: string): boolean {
    return this.copies.has(id);
  }

  ids(): string[] {
    return [...this.copies.keys()];
  }

  /** A session as `lead`'s Team sees it. A dropped file can add nothing to a Team that was served. */
  get(id: string, lead?: IndexedSession): IndexedSession | undefined {
    const takesDropped = !lead || lead.source.origin.dropped === true;
    const candidates = (this.copies.get(id) ?? []).flatMap(({ log, source }) => {
      const { state, cursor } = log;
      const counts = state?.header.id === id && cursor && (takesDropped || !source.origin.dropped);
      return counts && isAskedFor(log, source)
        ? [{ log, source, state, lastEventAt: cursor.lastEventAt }]
        : [];
    });
    if (candidates.length < 2) return candidates[0];
    return firstBy(
      candidates,
      [({ source }) => !source.origin.dropped, 'desc'],
      [({ source }) => source.hasBridge, 'desc'],
      [({ log }) => log.found.source.kind === 'bridge', 'desc'],
      [({ log }) => !log.vanished, 'desc'],
      [({ source }) => source === lead?.source, 'desc'],
      [({ state }) => state.header.format, 'desc'],
      [({ lastEventAt }) => lastEventAt, 'desc'],
      [({ log }) => log.cursor?.nextSeq ?? 0, 'desc'],
      [({ source }) => source.origin.home !== undefined, 'desc'],
      ({ log }) => log.found.path,
    );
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
}

/** Outside the part that was asked for, only subagents are of use. */
export function isAskedFor({ found, state }: FollowedLog, { origin }: OriginLogs): boolean {
  if (origin.focus === undefined || isWithin(found.key, origin.focus) || state?.header.parentId !== undefined)
    return true;
  return found.source.kind === 'bridge' && origin.focus.endsWith(found.source.sessionId);
}
