/** What a link to one Team is told. Every answer passes through here, and loses whatever names another session. */
import { once } from 'remeda';
import { withoutOtherSessions, type SessionIds } from '@/server/redact/other-sessions';
import type { TeamHub } from '@/server/teams/hub';

/** Answers that the audit thread has dealt with. A report is too long to search again on this one. */
const cleared = new WeakSet<object>();

export function alreadyCleared<T extends object>(answer: T): T {
  cleared.add(answer);
  return answer;
}

/** An answer as a caller with the links to `teamIds` sees it. */
export function viewOf<T>(answer: T, hub: TeamHub, teamIds: readonly string[]): T {
  if (cleared.has(answer as object)) return answer;
  if (isAsyncIterable(answer)) return viewOfEach(answer, hub, teamIds) as T;
  const own = once(() => ownIds(hub, teamIds));
  return withoutOtherSessions(answer, {
    own: { has: (id) => own().has(id) },
    known: { has: (id) => hub.hasSession(id) },
  });
}

/** The same knowledge, as data for another thread. */
export function sessionIdsFor(hub: TeamHub, teamIds: readonly string[]): SessionIds {
  return { own: ownIds(hub, teamIds), known: new Set(hub.sessionIds()) };
}

async function* viewOfEach(
  updates: AsyncIterable<unknown>,
  hub: TeamHub,
  teamIds: readonly string[],
): AsyncGenerator<unknown> {
  for await (const update of updates) yield viewOf(update, hub, teamIds);
}

/** An owner whose parent's log is missing is on no roster, and is the Team's all the same. */
function ownIds(hub: TeamHub, teamIds: readonly string[]): Set<string> {
  return new Set(
    teamIds.flatMap((teamId) => {
      const { members = [], tasks = [] } = hub.assemble(teamId)?.record ?? {};
      return [teamId, ...members.map(({ id }) => id), ...tasks.flatMap(({ ownerId }) => ownerId ?? [])];
    }),
  );
}

function isAsyncIterable(value: unknown): value is AsyncIterable<unknown> {
  return typeof value === 'object' && value !== null && Symbol.asyncIterator in value;
}
