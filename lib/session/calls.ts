/** Pairs each tool call with its result, and with the end of its job. The board and the audit both go through here. */
import type { Summary } from '@/lib/shell/summaries/model';
import type { CallLabel, SessionEvent, ToolCall, ToolResult } from './events';

export interface Moment {
  seq: number;
  time: number;
}

export interface LoggedCall extends Moment, CallLabel {
  callId: string;
  tool: string;
  call: ToolCall;
  /** Where its relative paths count from. */
  cwd: string;
  /** The workspace's root, if this log has moved it. */
  root?: string;
  result?: ToolResult & Moment;
  /** How its job ended, which for a background command is long after its result. */
  job?: { exitCode: number | null };
  /** The summaries in its job's output, which later calls read. */
  laterSummaries?: Summary[];
  /** When its turn ended without a result. */
  abandonedAt?: number;
  /** For an approval, the seq of the call that it holds up. */
  heldSeq?: number;
}

export interface Calls {
  cwd: string;
  root?: string;
  /** In the open turn, with no result yet. Oldest first. */
  open: LoggedCall[];
  /** Jobs, and calls that were abandoned. More may still be logged of them. */
  lingering: LoggedCall[];
  /** When the agent last did anything. */
  lastEventAt: number;
}

/** Some jobs never end, and some versions of dsh log no end. */
const KEPT_LINGERING = 32;

export function noCalls(cwd: string | null, time: number): Calls {
  return { cwd: cwd ?? '/', open: [], lingering: [], lastEventAt: time };
}

/** A fork's own calls start where its parent had moved to. */
export function inheritedPlace({ cwd, root }: Calls, time: number): Calls {
  return { ...noCalls(cwd, time), root };
}

/** Returns the calls that the event adds or changes. */
export function pairCalls(calls: Calls, event: SessionEvent): { calls: Calls; changed: LoggedCall[] } {
  const { open, lingering, cwd, root } = calls;
  const { seq, time } = event;
  const acted = { ...calls, lastEventAt: Math.max(calls.lastEventAt, time) };
  switch (event.kind) {
    case 'directory':
      return { calls: { ...calls, cwd: event.cwd, root: event.isRoot ? event.cwd : root }, changed: [] };
    case 'call': {
      const { callId, tool, call, about, shape } = event;
      const held = call.type === 'approval' ? open.find((other) => other.callId === call.callId) : undefined;
      // `result` has its place from the start, for V8 is slow to add a field to a copy.
      const logged = {
        seq,
        time,
        callId,
        tool,
        call,
        about,
        shape,
        cwd,
        root,
        heldSeq: held?.seq,
        result: undefined,
      };
      return { calls: { ...acted, open: [...open, logged] }, changed: [logged] };
    }
    case 'result':
      return withChanged(isCrashRepair(event) ? calls : acted, answered(calls, event));
    case 'job-end': {
      const { callId, jobId, exitCode } = event;
      const started =
        (jobId === undefined ? undefined : lingering.find(({ result }) => result?.jobId === jobId)) ??
        [...open, ...lingering].find(
          (one) => one.callId === callId && one.call.type === 'command' && !one.job,
        );
      return withChanged(acted, started ? [{ ...started, job: { exitCode } }] : []);
    }
    case 'turn-end': {
      // After a crash, dsh ends the turn only when it resumes the session, which may be days later.
      const ended = event.outcome === 'interrupted' ? calls : acted;
      return withChanged(
        ended,
        open.map((logged) => ({ ...logged, abandonedAt: ended.lastEventAt })),
      );
    }
    case 'turn-start':
    case 'usage':
      return { calls: acted, changed: [] };
    default:
      return { calls, changed: [] };
  }
}

/** Some model adapters give every call one id. dsh logs their results in order, and mostly names the call's seq. */
function answered({ open, lingering }: Calls, result: ToolResult & Moment): LoggedCall[] {
  const isFor = ({ callId, result: earlier }: LoggedCall): boolean => callId === result.callId && !earlier;
  const waiting = open.some(isFor) ? open.filter(isFor) : lingering.filter(isFor);
  const logged = waiting.find(({ seq }) => seq === result.callSeq) ?? waiting[0];
  if (!logged) return [];
  const { call } = logged;
  const job = call.type === 'job-read' && lingering.find((one) => one.result?.jobId === call.jobId);
  if (!job || result.failed) return [{ ...logged, result }];
  const ended = result.jobExitCode === undefined ? undefined : { exitCode: result.jobExitCode };
  const laterSummaries = [...(job.laterSummaries ?? []), ...(result.summaries ?? [])];
  return [
    { ...logged, result },
    { ...job, job: job.job ?? ended, laterSummaries },
  ];
}

function withChanged(calls: Calls, changed: LoggedCall[]): ReturnType<typeof pairCalls> {
  const isOpen = ({ result, abandonedAt }: LoggedCall): boolean => !result && abandonedAt === undefined;
  const lingers = ({ call, result }: LoggedCall): boolean =>
    !result || (call.type === 'command' && (call.background || result.exitCode === undefined));
  const latest = (logged: LoggedCall): LoggedCall => changed.find(({ seq }) => seq === logged.seq) ?? logged;
  const open = calls.open.map(latest);
  const lingering = [...calls.lingering.map(latest), ...open.filter((logged) => !isOpen(logged))].filter(
    lingers,
  );
  return {
    calls: { ...calls, open: open.filter(isOpen), lingering: lingering.slice(-KEPT_LINGERING) },
    changed,
  };
}

/** dsh's own result for a call that was open when it crashed. The call may have done its work. */
export const OUTCOME_UNKNOWN = 'TOOL_OUTCOME_UNKNOWN';

export function isCrashRepair({ code }: Pick<ToolResult, 'code'>): boolean {
  return code === OUTCOME_UNKNOWN || code === 'TOOL_NOT_STARTED';
}
