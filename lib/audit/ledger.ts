/** The pure fold of everything that one agent did. The board keeps only the latest of it, and an audit needs it all. */
import type { SessionEvent, SessionHeader, Tokens, ToolCall, ToolResult } from '@/lib/team/events';
import { isOwnEvent } from '@/lib/team/fold';

export interface Moment {
  seq: number;
  time: number;
}

export interface LoggedCall extends Moment {
  tool: string;
  call: ToolCall;
  /** Where its relative paths count from. */
  cwd: string;
  result?: ToolResult & Moment;
  /** How its job ended, which for a background command is long after its result. */
  job?: { exitCode: number | null };
  /** When its turn ended without a result. */
  abandonedAt?: number;
}

export interface Ledger {
  header: SessionHeader;
  inheriting: boolean;
  cwd: string;
  calls: LoggedCall[];
  /** Each call id's latest place in `calls`. */
  places: Map<string, number>;
  usage: (Moment & { tokens: Tokens })[];
  turns: { from: number; to?: number }[];
  lastEventAt: number;
}

export function emptyLedger(header: SessionHeader): Ledger {
  return {
    header,
    inheriting: header.inheritsUntil === 'seed-end',
    cwd: header.cwd ?? '/',
    calls: [],
    places: new Map(),
    usage: [],
    turns: [],
    lastEventAt: header.createdAt,
  };
}

export function foldLedger(ledger: Ledger, events: readonly SessionEvent[]): Ledger {
  if (events.length === 0) return ledger;
  const { header, calls, places, usage, turns } = ledger;
  let draft: Ledger = {
    ...ledger,
    calls: [...calls],
    places: new Map(places),
    usage: [...usage],
    turns: [...turns],
  };
  for (const event of events) {
    // A fork starts in the directory that its parent had moved to.
    if (event.kind === 'directory') draft.cwd = event.cwd;
    else if (event.kind === 'seed-end' && header.inheritsUntil === 'seed-end')
      draft = { ...emptyLedger(header), cwd: draft.cwd, inheriting: false };
    else if (isOwnEvent(draft, event)) apply(draft, event);
  }
  return draft;
}

function apply(draft: Ledger, event: SessionEvent): void {
  const { calls, places, turns } = draft;
  const { seq, time } = event;
  function amend(callId: string, fields: Partial<LoggedCall>): void {
    const place = places.get(callId) ?? -1;
    const call = calls[place];
    // Compaction appends a second, shortened result for the same call. The first one stands.
    if (call) calls[place] = { ...fields, ...call };
  }

  switch (event.kind) {
    case 'call':
      places.set(
        event.callId,
        calls.push({ seq, time, tool: event.tool, call: event.call, cwd: draft.cwd }) - 1,
      );
      break;
    case 'result':
      amend(event.callId, { result: event });
      break;
    case 'job-end':
      amend(event.callId, { job: { exitCode: event.exitCode } });
      break;
    case 'usage':
      draft.usage.push({ seq, time, tokens: event.tokens });
      break;
    case 'turn-start':
      turns.push({ from: time });
      break;
    case 'turn-end': {
      const turn = turns.pop() ?? { from: time };
      // After a crash, dsh ends the turn only when it resumes the session, which may be days later.
      const to = event.outcome === 'interrupted' ? draft.lastEventAt : time;
      turns.push({ from: turn.from, to: turn.to ?? to });
      for (let place = calls.length - 1, call; (call = calls[place]) && call.time >= turn.from; place -= 1)
        if (!call.result) calls[place] = { abandonedAt: to, ...call };
      break;
    }
    default:
      return;
  }
  if (event.kind !== 'result' || !isCrashRepair(event)) draft.lastEventAt = Math.max(draft.lastEventAt, time);
}

/** dsh's own result for a call that was open when it crashed. The call may have done its work. */
export const OUTCOME_UNKNOWN = 'TOOL_OUTCOME_UNKNOWN';

export function isCrashRepair({ code }: ToolResult): boolean {
  return code === OUTCOME_UNKNOWN || code === 'TOOL_NOT_STARTED';
}
