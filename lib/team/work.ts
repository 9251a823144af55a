/** The part of the fold that follows what one agent has lately done, and what it is waiting for. */
import { resolve } from 'pathe';
import { isCheck } from './checks';
import type { Tokens, ToolCall, ToolResult, WorkEvent } from './events';

export interface Check {
  callId: string;
  command: string;
  time: number;
  /** Null if it was killed or could not start. Missing while no result is logged. */
  exitCode?: number | null;
}

export interface Work {
  /** Where relative paths count from. */
  cwd: string;
  openCalls: { callId: string; tool: string; call: ToolCall; time: number }[];
  /** The latest write to each file, oldest first. Paths are absolute. A shell can write unseen. */
  writes: { path: string; time: number; seq: number }[];
  lastCheck?: Check;
  tokens?: Tokens;
  said: { by: 'agent' | 'person'; text: string; time: number }[];
  /** When its model last answered, or one of its tools returned. */
  lastActedAt?: number;
}

const KEPT_WRITES = 50;
const KEPT_REMARKS = 3;

export function emptyWork(cwd: string | null): Work {
  return { cwd: cwd ?? '/', openCalls: [], writes: [], said: [] };
}

export function applyWork(work: Work, event: WorkEvent & { seq: number }, time: number): Work {
  switch (event.kind) {
    case 'directory':
      return { ...work, cwd: event.cwd };
    case 'usage': {
      const { input = 0, cached = 0, output = 0 } = work.tokens ?? {};
      const { tokens: more } = event;
      return {
        ...work,
        tokens: { input: input + more.input, cached: cached + more.cached, output: output + more.output },
      };
    }
    case 'said': {
      const { by, text } = event;
      const said = text === '' ? work.said : [...work.said, { by, text, time }].slice(-KEPT_REMARKS);
      return { ...work, said, lastActedAt: by === 'agent' ? time : work.lastActedAt };
    }
    case 'call': {
      const { callId, tool, call } = event;
      const lastCheck =
        call.type === 'command' && isCheck(call.command)
          ? { callId, command: call.command, time }
          : work.lastCheck;
      return { ...work, lastCheck, openCalls: [...work.openCalls, { callId, tool, call, time }] };
    }
    case 'job-end':
      return withExitCode(work, event.callId, event.exitCode);
    case 'result':
      return applyResult(work, event, time);
  }
}

function applyResult(work: Work, result: ToolResult & { seq: number }, time: number): Work {
  const { callId, failed } = result;
  const call = work.openCalls.find((open) => open.callId === callId)?.call;
  const next = {
    ...work,
    lastActedAt: time,
    openCalls: work.openCalls.filter((open) => open.callId !== callId),
  };
  // A background call returns at once, with nothing but a job id.
  if (call?.type === 'command' && (failed || !call.background))
    return withExitCode(next, callId, failed ? null : result.exitCode);
  if (call?.type !== 'write' || failed) return next;

  const paths = pathsWritten(call, result, work.cwd);
  const others = work.writes.filter(({ path }) => !paths.includes(path));
  return {
    ...next,
    writes: [...others, ...paths.map((path) => ({ path, time, seq: result.seq }))].slice(-KEPT_WRITES),
  };
}

/** The absolute paths that a successful call wrote. A file that was moved counts under both of its names. */
export function pathsWritten(
  call: Extract<ToolCall, { type: 'write' }>,
  result: ToolResult,
  cwd: string,
): string[] {
  const listed = (result.paths.length > 0 ? result.paths : [call.path ?? []].flat()).map((path) =>
    resolve(cwd, path),
  );
  const vacated = (call.moves ?? []).filter(({ to }) => listed.includes(resolve(cwd, to)));
  return [...new Set([...listed, ...vacated.map(({ from }) => resolve(cwd, from))])];
}

function withExitCode(work: Work, callId: string, exitCode?: number | null): Work {
  const { lastCheck } = work;
  return lastCheck?.callId === callId && lastCheck.exitCode === undefined
    ? { ...work, lastCheck: { ...lastCheck, exitCode } }
    : work;
}
