/** What a link to one Team is told. Every answer passes through here, and loses whatever names another session. */
import { isPlainObject, mapValues, once } from 'remeda';
import type { TeamHub } from '@/server/teams/hub';
import { NOTE_SENDER } from '@/server/teams/neighbours';

/** It stands in for an id, so it is no longer than the start of one that is shown in place of a name. */
const HIDDEN = '[hidden]';

/** dsh's own ids. A root session's has the prefix. */
const DSH_ID = /(session-)?[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/gi;
/** A script can choose any id. Inside a text, only one with a digit can be told from a word. */
const LONG_WORD = /[\w-]{8,}/g;
/** The fields whose whole value is a Session id that may be anyone's. */
const SESSION_FIELDS = new Set(['senderId', 'targetId', 'sessionId', 'log']);

export type View = <T>(answer: T) => T;

/** The view of a caller who has the links to `teamIds`. Any other caller sees everything. */
export function viewOf(hub: TeamHub, teamIds?: readonly string[]): View {
  if (!teamIds) return (answer) => answer;
  async function* eachOf(updates: AsyncIterable<unknown>): AsyncGenerator<unknown> {
    for await (const update of updates) yield view(update);
  }
  const view = <T>(answer: T): T =>
    (isAsyncIterable(answer) ? eachOf(answer) : withoutOthers(answer, hub, teamIds)) as T;
  return view;
}

function withoutOthers(answer: unknown, hub: TeamHub, teamIds: readonly string[]): unknown {
  const ownIds = once(() => new Set(teamIds.flatMap((teamId) => [teamId, ...sessionsOf(hub, teamId)])));
  const isOwn = (id: string): boolean => ownIds().has(id) || ownIds().has(`session-${id}`);
  const isKnown = (id: string): boolean => hub.hasSession(id) || hub.hasSession(`session-${id}`);
  const hide = (id: string): string => (isOwn(id) ? id : HIDDEN);

  // An agent can repeat an id anywhere: in a brief, a command or a file.
  const inText = (text: string): string =>
    text
      .replace(NOTE_SENDER, hide)
      .replace(DSH_ID, (id, prefix?: string) => (prefix || isKnown(id) ? hide(id) : id))
      .replace(LONG_WORD, (word) => (/\d/.test(word) && isKnown(word) ? hide(word) : word));
  const citesAnother = (item: unknown): boolean =>
    isPlainObject(item) && typeof item.log === 'string' && !isOwn(item.log);

  function visit(value: unknown, field?: string): unknown {
    if (typeof value === 'string') return field && SESSION_FIELDS.has(field) ? hide(value) : inText(value);
    if (Array.isArray(value))
      return value.filter((item) => field !== 'sources' || !citesAnother(item)).map((item) => visit(item));
    if (!isPlainObject(value)) return value;
    // An actor's `id` is a Session id, and no other `id` that could be foreign is.
    const isActor = value.kind === 'agent';
    return mapValues(value, (inner, name) => visit(inner, isActor && name === 'id' ? 'sessionId' : name));
  }
  return visit(answer);
}

/** An owner whose parent's log is missing is on no roster, and is the Team's all the same. */
function sessionsOf(hub: TeamHub, teamId: string): string[] {
  const { members = [], tasks = [] } = hub.assemble(teamId)?.record ?? {};
  return [...members.map(({ id }) => id), ...tasks.flatMap(({ ownerId }) => ownerId ?? [])];
}

function isAsyncIterable(value: unknown): value is AsyncIterable<unknown> {
  return typeof value === 'object' && value !== null && Symbol.asyncIterator in value;
}
