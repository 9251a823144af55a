/** The pure fold of everything that one agent did. The board keeps only the latest of it, and an audit needs it all. */
import { sortedIndexWith } from 'remeda';
import {
  inheritedPlace,
  isCrashRepair,
  noCalls,
  pairCalls,
  type Calls,
  type LoggedCall,
  type Moment,
} from '@/lib/session/calls';
import type { SessionEvent, SessionHeader, Tokens } from '@/lib/session/events';
import { isOwnEvent } from '@/lib/session/fold';
import { keepCall, type KeptCall } from './kept-call';

export interface Remark extends Moment {
  text: string;
  endsTurn?: true;
}

export interface Ledger {
  header: SessionHeader;
  inheriting: boolean;
  pending: Calls;
  /** In the order of their seq. */
  calls: KeptCall[];
  usage: (Moment & { tokens: Tokens })[];
  /** What it said just before or after it acted on a task, and as each turn ended. */
  remarks: Remark[];
  /** What it said last, while it has done no work since. */
  lastRemark?: Remark;
  followsTaskCall?: boolean;
  turns: { from: number; to?: number }[];
  /** Each move of the workspace's root. */
  roots: { root: string; time: number }[];
}

export function emptyLedger(header: SessionHeader): Ledger {
  const pending = noCalls(header.cwd, header.createdAt);
  return {
    header,
    inheriting: header.inheritsUntil === 'seed-end',
    pending,
    calls: [],
    usage: [],
    remarks: [],
    turns: [],
    roots: [],
  };
}

/** Each of `ownChecks` is the first words of one more check. */
export function foldLedger(ledger: Ledger, events: readonly SessionEvent[], ownChecks: string[][]): Ledger {
  if (events.length === 0) return ledger;
  const { header, calls, usage, remarks, turns, roots } = ledger;
  let draft: Ledger = {
    ...ledger,
    calls: [...calls],
    usage: [...usage],
    remarks: [...remarks],
    turns: [...turns],
    roots: [...roots],
  };
  // A call and its result mostly come together, and what the call did is then worked out once.
  const changed = new Map<number, LoggedCall>();
  for (const event of events) {
    if (event.kind === 'seed-end' && header.inheritsUntil === 'seed-end') {
      const pending = inheritedPlace(draft.pending, header.createdAt);
      draft = { ...emptyLedger(header), pending, inheriting: false };
      changed.clear();
    } else if (event.kind === 'directory' || isOwnEvent(draft, event)) {
      const paired = pairCalls(draft.pending, event);
      draft.pending = paired.calls;
      for (const logged of paired.changed) changed.set(logged.seq, logged);
      apply(draft, event);
      applyRemark(draft, event);
    }
  }
  for (const [seq, logged] of changed)
    draft.calls[sortedIndexWith(draft.calls, (other) => other.seq < seq)] = keepCall(logged, ownChecks);
  draft.lastRemark &&= detached(draft.lastRemark);
  return draft;
}

function apply(draft: Ledger, event: SessionEvent): void {
  const { turns } = draft;
  const { seq, time } = event;
  if (event.kind === 'usage') draft.usage.push({ seq, time, tokens: event.tokens });
  else if (event.kind === 'directory' && event.isRoot) draft.roots.push({ root: event.cwd, time });
  else if (event.kind === 'turn-start') turns.push({ from: time });
  else if (event.kind === 'turn-end') {
    const turn = turns.pop() ?? { from: time };
    turns.push({ from: turn.from, to: turn.to ?? draft.pending.lastEventAt });
  }
}

/** An event's text is masked only when it is read, so most of what an agent says costs nothing. */
function applyRemark(draft: Ledger, event: SessionEvent): void {
  const { remarks, lastRemark } = draft;
  function keep(remark: Remark | undefined, endsTurn?: true): void {
    if (!remark) return;
    if (remarks.at(-1)?.seq === remark.seq) remarks.pop();
    remarks.push({ ...detached(remark), endsTurn });
  }
  if (event.kind === 'said' && event.by === 'agent' && !event.isBlank) {
    draft.lastRemark = event;
    if (draft.followsTaskCall) keep(event);
  } else if (event.kind === 'turn-end') {
    keep(lastRemark, true);
    [draft.lastRemark, draft.followsTaskCall] = [undefined, false];
  } else if (event.kind === 'call' && event.call.type === 'task') {
    keep(lastRemark);
    draft.followsTaskCall = event.call.action !== 'claim';
  } else if (event.kind === 'call' && (event.call.type === 'write' || event.call.type === 'command')) {
    [draft.lastRemark, draft.followsTaskCall] = [undefined, false];
  }
}

/** A slice of a string holds on to the whole, which here is a row of the log. */
function detached({ seq, time, text }: Remark): Remark {
  return structuredClone({ seq, time, text });
}

/** Every time at which one of these agents did something, in order. */
export function timesIn(ledgers: Iterable<Ledger>, others: readonly number[] = []): number[] {
  const times = [...others];
  for (const { calls, usage, turns } of ledgers) {
    for (const { time, result } of calls)
      times.push(time, result && !isCrashRepair(result) ? result.time : time);
    for (const { time } of usage) times.push(time);
    for (const { from, to = from } of turns) times.push(from, to);
  }
  return times.sort((a, b) => a - b);
}
