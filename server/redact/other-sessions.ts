/** Takes out of an answer whatever names a session that is not the reader's own. */
import { isPlainObject, mapValues } from 'remeda';
import { NOTE_SENDER } from '@/lib/team/actions';

/** It stands in for an id, so it is no longer than the start of one that is shown in place of a name. */
const HIDDEN = '[hidden]';

/** dsh's own ids. A root session's has the prefix. */
const DSH_ID = /(session-)?[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/gi;
/** A script can choose any id. Inside a text, only one with a digit can be told from a word. */
const LONG_WORD = /[\w-]{8,}/g;
/** The fields whose whole value is a Session id that may be anyone's. */
const SESSION_FIELDS = new Set(['senderId', 'targetId', 'sessionId', 'log']);

export type SessionIds = Record<'own' | 'known', Pick<ReadonlySet<string>, 'has'>>;

export function withoutOtherSessions<T>(answer: T, { own, known }: SessionIds): T {
  const isOwn = (id: string): boolean => own.has(id) || own.has(`session-${id}`);
  const isKnown = (id: string): boolean => known.has(id) || known.has(`session-${id}`);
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
  return visit(answer) as T;
}
