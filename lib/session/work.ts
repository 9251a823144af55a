/** The part of the fold that follows what one agent has lately done, and what it is waiting for. */
import { firstBy } from 'remeda';
import { endOf, startOf } from '@/lib/shorten';
import { noCalls, pairCalls, type Calls, type LoggedCall } from './calls';
import {
  bareCommand,
  commandEffects,
  mayChangeFiles,
  pathsEdited,
  pathsWritten,
  type CommandCall,
} from './effects';
import type { CheckResult } from '@/lib/shell/results';
import type { SessionEvent, SessionHeader, Tokens } from './events';
import { countRepeats, type Repeat } from './repeats';
import { applyVitals, noVitals, type Vitals } from './vitals';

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
  /** Goes up with each git command that bears on uncommitted work, and each that may write files which it does not name. */
  unnamedChanges?: number;
  tokens?: Tokens;
  said: { by: 'agent' | 'person'; text: string; time: number }[];
  /** The end of the latest of those, where a question would be. */
  lastSaid?: string;
  /** When its model last answered, or one of its tools returned. */
  lastActedAt?: number;
  /** In the open turn. */
  repeats: Repeat[];
  vitals: Vitals;
}

export const KEPT_WRITES = 50;
const KEPT_REMARKS = 3;
const REMARK_LENGTH = 400;
const ENDING_LENGTH = 1000;

export function emptyWork({ cwd, createdAt }: SessionHeader): Work {
  return { calls: noCalls(cwd, createdAt), writes: [], said: [], repeats: [], vitals: noVitals() };
}

/**
 * What a batch of events has added to the remarks, the checks and the repeats. Only the latest are kept, and reading the text of
 * one is costly, so they are weighed when the batch ends.
 */
export interface Unweighed {
  remarks: Extract<SessionEvent, { kind: 'said' }>[];
  checks: { logged: LoggedCall; call: CommandCall }[];
  returned: LoggedCall[];
}

export const noneUnweighed = (): Unweighed => ({ remarks: [], checks: [], returned: [] });

/** `said`, `lastCheck` and `repeats` are left for `withLatest`. */
export function applyWork(before: Work, event: SessionEvent, unweighed: Unweighed): Work {
  const { time } = event;
  const { calls, changed } = pairCalls(before.calls, event);
  const work = { ...before, calls, vitals: applyVitals(before.vitals, event, changed) };
  for (const logged of changed) applyCall(work, logged, event, unweighed);
  if (event.kind === 'usage') {
    const { input = 0, cached = 0, output = 0 } = work.tokens ?? {};
    const { tokens: more } = event;
    work.tokens = { input: input + more.input, cached: cached + more.cached, output: output + more.output };
  }
  if (event.kind === 'said') unweighed.remarks.push(event);
  if (event.kind === 'result' || (event.kind === 'said' && event.by === 'agent')) work.lastActedAt = time;
  return event.kind === 'turn-end' ? withoutRepeats(work, unweighed) : work;
}

export function withoutRepeats(work: Work, unweighed: Unweighed): Work {
  unweighed.returned.length = 0;
  return { ...work, repeats: [] };
}

export function withLatest(work: Work, { remarks, checks, returned }: Unweighed): Work {
  if (remarks.length === 0 && checks.length === 0 && returned.length === 0) return work;
  const latest: Work['said'] = [];
  let { lastSaid } = work;
  for (const remark of remarks.toReversed()) {
    if (latest.length === KEPT_REMARKS) break;
    if (latest.length === 0 && remark.text !== '') lastSaid = endOf(remark.text, ENDING_LENGTH);
    if (remark.text !== '')
      latest.unshift({ by: remark.by, text: startOf(remark.text, REMARK_LENGTH), time: remark.time });
  }
  const said = latest.length > 0 ? [...work.said, ...latest].slice(-KEPT_REMARKS) : work.said;
  return {
    ...work,
    said,
    lastSaid,
    lastCheck: latestCheck(checks, work.lastCheck),
    repeats: countRepeats(work.repeats, returned),
  };
}

/** The one that was started last, in its latest state. */
function latestCheck(checks: Unweighed['checks'], earlier?: Check): Check | undefined {
  const latest = firstBy(checks.toReversed(), [({ logged }) => logged.seq, 'desc']);
  if (!latest || latest.logged.seq < (earlier?.seq ?? 0)) return earlier;
  const { logged, call } = latest;
  const { result = 'unknown', exitCode } = commandEffects(logged, call);
  return { seq: logged.seq, command: bareCommand(call), time: logged.time, result, exitCode };
}

function applyCall(draft: Work, logged: LoggedCall, event: SessionEvent, unweighed: Unweighed): void {
  const { call } = logged;
  const hasJustReturned = logged.result?.seq === event.seq;
  if (hasJustReturned) unweighed.returned.push(logged);
  if (call.type !== 'command') {
    if (hasJustReturned) addWrites(draft, pathsWritten(logged), event.time);
    return;
  }

  if (call.script.steps.some(({ checks }) => checks.length > 0)) unweighed.checks.push({ logged, call });
  const steps = call.script.steps.some(mayChangeFiles) ? commandEffects(logged, call).steps : [];
  if (steps.some(({ git, unlisted }) => git ?? unlisted))
    draft.unnamedChanges = (draft.unnamedChanges ?? 0) + 1;
  if (!hasJustReturned || steps.length === 0) return;
  addWrites(draft, pathsEdited(logged, call, steps), event.time);
}

function addWrites(draft: Work, paths: string[], time: number): void {
  if (paths.length === 0) return;
  const others = draft.writes.filter(({ path }) => !paths.includes(path));
  draft.writes = [...others, ...paths.map((path) => ({ path, time }))].slice(-KEPT_WRITES);
}
