/** The part of the fold that follows what one agent has lately done, and what it is waiting for. */
import { resolve } from 'pathe';
import { noCalls, pairCalls, type Calls, type LoggedCall } from './calls';
import { bareCommand, commandEffects, pathsWritten } from './effects';
import { anchored } from '@/lib/shell/words';
import type { CheckResult } from '@/lib/shell/results';
import type { SessionEvent, SessionHeader, Tokens } from './events';

export interface Check {
  seq: number;
  command: string;
  time: number;
  result: CheckResult;
  /** Null if it was killed or could not start. Missing while no result is logged. */
  exitCode?: number | null;
}

export interface Work {
  calls: Calls;
  /** The latest write to each of the last few files, oldest first. Paths are absolute. */
  writes: { path: string; time: number }[];
  lastCheck?: Check;
  /** Whether it has run a git command that bears on uncommitted work. */
  usedGit?: boolean;
  tokens?: Tokens;
  said: { by: 'agent' | 'person'; text: string; time: number }[];
  /** When its model last answered, or one of its tools returned. */
  lastActedAt?: number;
}

const KEPT_WRITES = 50;
const KEPT_REMARKS = 3;

export function emptyWork({ cwd, createdAt }: SessionHeader): Work {
  return { calls: noCalls(cwd, createdAt), writes: [], said: [] };
}

export function applyWork(before: Work, event: SessionEvent): Work {
  const { time } = event;
  const { calls, changed } = pairCalls(before.calls, event);
  const work = changed.reduce((sofar, logged) => applyCall(sofar, logged, event), { ...before, calls });
  switch (event.kind) {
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
    case 'result':
      return { ...work, lastActedAt: time };
    default:
      return work;
  }
}

function applyCall(work: Work, logged: LoggedCall, event: SessionEvent): Work {
  const { call, seq, time, cwd } = logged;
  const hasJustReturned = logged.result?.seq === event.seq;
  if (call.type !== 'command')
    return hasJustReturned ? withWrites(work, pathsWritten(logged), event.time) : work;

  const { result, exitCode, steps } = commandEffects(logged, call);
  const isLatest = result && seq >= (work.lastCheck?.seq ?? 0);
  const lastCheck = isLatest ? { seq, command: bareCommand(call), time, result, exitCode } : work.lastCheck;
  const edits = hasJustReturned ? steps.flatMap((step) => step.edits) : [];
  const start = resolve(cwd, call.workdir ?? '.');
  const paths = edits.map(({ path }) => resolve(start, anchored(path, start, start)));
  return withWrites(
    { ...work, lastCheck, usedGit: work.usedGit || steps.some(({ git }) => git) },
    paths,
    event.time,
  );
}

function withWrites(work: Work, paths: string[], time: number): Work {
  if (paths.length === 0) return work;
  const others = work.writes.filter(({ path }) => !paths.includes(path));
  return { ...work, writes: [...others, ...paths.map((path) => ({ path, time }))].slice(-KEPT_WRITES) };
}
