/** The pure fold from one session's events to its state. Replay is this fold, stopped early. */
import { worded, type Phrase, type Worded } from '@/lib/i18n/translate';
import { inheritedPlace } from './calls';
import {
  NEWEST_KNOWN_FORMAT,
  type CatalogEntry,
  type Descriptor,
  type ModelChoice,
  type RosterEntry,
  type SessionEvent,
  type SessionHeader,
  type TaskRecord,
} from './events';
import { applyInbox, isFromAPerson, type Mail } from './inbox';
import { findTaskViolation } from './task-rules';
import {
  applyWork,
  emptyWork,
  noneUnweighed,
  withLatest,
  withoutRepeats,
  type Unweighed,
  type Work,
} from './work';

export interface LoggedTask extends TaskRecord {
  /** When its status or owner last changed. */
  since: number;
  /** When it last went back from completed. */
  reopenedAt?: number;
}

export interface Turn {
  /** `open`, or how dsh says that it ended: `completed`, `aborted`, `error` and so on. */
  outcome: string;
  time: number;
  error?: string;
  /** dsh's code for the error, such as `RATE_LIMIT`. */
  code?: string;
}

export interface TaskRevision {
  task: LoggedTask;
  seq: number;
  time: number;
}

export interface SessionState extends Mail {
  header: SessionHeader;
  title?: string;
  /** True while a fork's log is still replaying its parent's events. */
  inheriting: boolean;
  /** Written by a dsh whose log format or Team events are newer than any that we know. */
  newer: boolean;
  /** The latest revision of each task, in creation order, tombstones included. */
  tasks: Map<string, LoggedTask>;
  revisions: Map<string, TaskRevision[]>;
  roster: Map<string, RosterEntry>;
  catalog: Map<string, CatalogEntry & { time: number; asked?: ModelChoice }>;

  work: Work;
  teamMode?: boolean;
  descriptor?: Descriptor;
  modelChoice?: ModelChoice;
  lastTurn?: Turn;
  lastFailure?: Turn;
  /** The first Team event that broke dsh's rules. dsh freezes the board there, and so do we. */
  violation?: { seq: number; reason: string; phrase: Phrase };
}

export function emptySession(header: SessionHeader): SessionState {
  return {
    header,
    inheriting: header.inheritsUntil === 'seed-end',
    newer: header.format > NEWEST_KNOWN_FORMAT,
    tasks: new Map(),
    revisions: new Map(),
    roster: new Map(),
    catalog: new Map(),
    messages: new Map(),
    queues: new Map(),
    work: emptyWork(header),
  };
}

export function foldEvents(state: SessionState, events: readonly SessionEvent[]): SessionState {
  if (events.length === 0) return state;
  // One copy per batch keeps the fold pure. Only the maps that it changes are copied, for they grow with the log.
  const kinds = new Set(events.map(({ kind }) => kind));
  const hasMail = kinds.has('message') || kinds.has('delivered') || kinds.has('splice');
  let draft: SessionState = {
    ...state,
    ...(kinds.has('task') && { tasks: new Map(state.tasks), revisions: new Map(state.revisions) }),
    ...(kinds.has('roster') && { roster: new Map(state.roster) }),
    ...(kinds.has('catalog') && { catalog: new Map(state.catalog) }),
    ...(hasMail && { messages: new Map(state.messages), queues: new Map(state.queues) }),
  };
  const { inheritsUntil } = state.header;
  let unweighed = noneUnweighed();
  for (const event of events) {
    if (event.kind === 'title') {
      draft.title = event.title;
    } else if (event.kind === 'seed-end') {
      // A fork of a fork holds several markers, and only what follows the last one is its own.
      if (inheritsUntil === 'seed-end') {
        const work = {
          ...emptyWork(state.header),
          calls: inheritedPlace(draft.work.calls, state.header.createdAt),
        };
        draft = { ...emptySession(state.header), title: draft.title, inheriting: false, work };
        unweighed = noneUnweighed();
      }
    } else if (event.kind === 'directory' || isOwnEvent(draft, event)) {
      applyOwnEvent(draft, event, unweighed);
    }
  }
  draft.work = withLatest(draft.work, unweighed);
  return draft;
}

/** A fork's log starts with a copy of its parent's events, which count for nothing. */
export function isOwnEvent(
  { header: { inheritsUntil }, inheriting }: Pick<SessionState, 'header' | 'inheriting'>,
  { seq }: SessionEvent,
): boolean {
  return inheritsUntil === 'seed-end' ? !inheriting : seq >= inheritsUntil;
}

function applyOwnEvent(
  draft: SessionState,
  event: Exclude<SessionEvent, { kind: 'title' | 'seed-end' }>,
  unweighed: Unweighed,
): void {
  switch (event.kind) {
    case 'task':
      if (event.teamId === draft.header.id) applyTask(draft, event);
      return;
    case 'roster':
      if (event.teamId === draft.header.id && !isFrozen(draft)) draft.roster.set(event.entry.id, event.entry);
      return;
    case 'unreadable-team-event':
      draft.violation ??= violationAt(
        event.seq,
        worded('a {type} event has a shape that is not known', { type: event.type }),
      );
      return;
    case 'newer-team-payload':
      draft.newer = true;
      return;
    case 'team-mode':
      draft.teamMode = event.enabled;
      return;
    case 'catalog': {
      // A child is listed while the call that starts it is open, under that call's description.
      const [asked] = draft.work.calls.open.flatMap(({ call }) =>
        call.type === 'delegate' && call.label === event.entry.label ? call.asked : [],
      );
      draft.catalog.set(event.entry.id, { ...event.entry, time: event.time, asked });
      return;
    }
    case 'descriptor':
      draft.descriptor ??= event.descriptor;
      return;
    case 'message':
      // Whoever has just been told something new gets a fresh count of its failures.
      if (event.message.receipt === 'taken-up' && isFromAPerson(event.message))
        draft.work = withoutRepeats(draft.work, unweighed);
      return applyInbox(draft, event);
    case 'delivered':
    case 'splice':
      return applyInbox(draft, event);
    case 'model':
      draft.modelChoice = event.choice;
      return;
    case 'turn-start':
      draft.lastTurn = { outcome: 'open', time: event.time };
      return;
    case 'turn-end':
      draft.lastTurn = { outcome: event.outcome, time: event.time, error: event.error, code: event.code };
      if (event.outcome === 'error') draft.lastFailure = draft.lastTurn;
      draft.work = applyWork(draft.work, event, unweighed);
      return;
    default:
      draft.work = applyWork(draft.work, event, unweighed);
  }
}

function applyTask(
  draft: SessionState,
  { task: stored, seq, time }: Extract<SessionEvent, { kind: 'task' }>,
): void {
  const reason = findTaskViolation(draft.tasks, stored);
  if (reason) draft.violation ??= violationAt(seq, reason);
  if (isFrozen(draft)) return;
  const previous = draft.tasks.get(stored.id);
  const unmoved = previous?.status === stored.status && previous.ownerId === stored.ownerId;
  const reopened = previous?.status === 'completed' && stored.status === 'pending';
  const task = {
    ...stored,
    since: unmoved ? previous.since : time,
    reopenedAt: reopened ? time : previous?.reopenedAt,
  };
  draft.tasks.set(task.id, task);
  draft.revisions.set(task.id, [...(draft.revisions.get(task.id) ?? []), { task, seq, time }]);
}

function violationAt(seq: number, { message, phrase }: Required<Worded>): SessionState['violation'] {
  return { seq, reason: message, phrase };
}

/** A newer dsh may have newer rules, so its board keeps moving past what looks like a violation. */
export function isFrozen(state: SessionState): boolean {
  return state.violation !== undefined && !state.newer;
}

/** dsh treats every root session as a Lead, so a Team needs some sign that it was used as one. */
export function leadsTeam(state: SessionState): boolean {
  if (state.header.parentId !== undefined) return false;
  return (
    state.tasks.size > 0 ||
    state.roster.size > 0 ||
    // Where Team mode is on by default, every chat logs it.
    (state.teamMode === true && [...state.catalog.values()].some(({ mode }) => mode === 'continuable')) ||
    state.violation !== undefined
  );
}
