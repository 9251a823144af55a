/** Which other root sessions can share a Team's files: those of its folder, and of the folders in and above it. */
import { standingOf, reachesInto, translateScopes } from '@/lib/audit/folders';
import type { SessionState } from '@/lib/session/fold';
import { MINUTE_MS } from '@/lib/team/thresholds';
import type { IndexedSession, SessionIndex } from '@/server/sources/session-index';
import { KEPT_WRITES } from '@/lib/session/work';
import type { AssembledTeam } from './assemble-team';
import { isInWorktreeUnder } from './worktrees';

/** Those of the same source that are not archived. */
export function rootsNear({ record, lead }: AssembledTeam, index: SessionIndex): IndexedSession[] {
  const { cwd: ours, createdAt, updatedAt, thresholds } = record;
  if (ours === null) return [];
  const margin = thresholds.abandoned * MINUTE_MS;
  return index.rootIdsNear(ours, { from: createdAt - margin, to: updatedAt + margin }).flatMap((id) => {
    const session = index.get(id, lead);
    if (id === record.id || session?.source !== lead.source || session.log.vanished) return [];
    const { cwd, parentId } = session.state.header;
    const standing = standingOf(ours, cwd);
    if (cwd === null || !standing || parentId !== undefined || session.source.archivedIds.has(id)) return [];
    // Only a home's logs are known to name folders of this machine.
    const isLocal = lead.source.spec.home !== undefined && !lead.source.spec.dropped;
    return standing === 'inside' && isLocal && isInWorktreeUnder(ours, cwd) ? [] : session;
  });
}

export function isAbove({ record }: AssembledTeam, ours: AssembledTeam): boolean {
  return standingOf(ours.record.cwd, record.cwd) === 'above';
}

/** Most sessions in a folder above, such as the home directory, have nothing to do with the Team. */
export function isNeighbour(other: AssembledTeam, ours: AssembledTeam): boolean {
  const written = (): string[] => other.sessions.flatMap(({ state }) => writtenBy(state));
  return !isAbove(other, ours) || reachesInto(ours.record.cwd ?? '/', written());
}

/** Whether an audit has to read its logs. Only those tell of a write that later ones have pushed out of the state. */
export function mayBearOn(other: AssembledTeam, ours: AssembledTeam): boolean {
  return (
    isNeighbour(other, ours) ||
    other.sessions.some(({ state }) => state.work.writes.length >= KEPT_WRITES) ||
    translateScopes(everDeclared(other.lead.state), other.record.cwd, ours.record.cwd).length > 0
  );
}

/** Returns whether these sessions have lately written in a workspace, or have ever declared a part of it. */
export function reachOf(states: () => SessionState[]): (workspace: string) => boolean {
  return (workspace) =>
    states().some(
      (state) =>
        reachesInto(workspace, writtenBy(state)) ||
        translateScopes(everDeclared(state), state.header.cwd, workspace).length > 0,
    );
}

function writtenBy({ work }: SessionState): string[] {
  return work.writes.map(({ path }) => path);
}

function everDeclared({ revisions }: SessionState): string[] {
  return [...new Set([...revisions.values()].flat().flatMap(({ task }) => task.writeScopes))];
}
