/** Counts the calls that an agent has made again and again, and that failed each time, since it last got anywhere. */
import type { LoggedCall } from './calls';
import { bareCommand, commandEffects } from './effects';

export interface Repeat {
  /** The same for two calls that do the same. */
  signature: string;
  tool: string;
  /** The command, or the file. */
  subject?: string;
  code?: string;
  exitCode?: number | null;
  /** It is 0 for a command that succeeded and is only remembered. */
  count: number;
  since: number;
  /** How many other calls have returned since it last failed. */
  callsSince: number;
}

/** An agent that has made this many other calls has moved on. */
const MOVED_ON = 10;
const SUBJECT_LENGTH = 200;

/** Reading a command's output is costly, so the calls before the last sure sign of progress are not read. */
export function countRepeats(before: Repeat[], returned: LoggedCall[]): Repeat[] {
  const last = returned.findLastIndex((logged, at) => {
    if (isProgress(logged)) return true;
    if (at <= MOVED_ON || !mayEdit(logged)) return false;
    const recent = returned.slice(at - MOVED_ON - 1, at);
    return recent.every(({ shape, call }) => shape !== logged.shape && call.type !== 'approval');
  });
  return returned.slice(Math.max(last, 0)).reduce(withCall, last < 0 ? before : []);
}

function hasFailed(logged: LoggedCall): boolean {
  const { call, result } = logged;
  if (result?.failed || call.type !== 'command') return result?.failed === true;
  // A piped test exits with 0, so what it printed counts first.
  const isCheck = call.script.steps.some(({ checks }) => checks.length > 0);
  const checked = isCheck ? commandEffects(logged, call).result : undefined;
  if (checked === 'passed' || checked === 'failed') return checked === 'failed';
  return !call.background && result?.exitCode !== undefined && result.exitCode !== 0;
}

/** Where a check's output is sent does not count. */
function mayEdit({ call, result }: LoggedCall): boolean {
  if (call.type !== 'command' || result?.failed) return false;
  return call.script.steps.some(
    ({ edits, unlisted, git }) => edits.some(({ how }) => how !== 'log') || unlisted || git,
  );
}

function isProgress({ call: { type }, result }: LoggedCall): boolean {
  return ['task', 'delegate', 'write', 'unread'].includes(type) && !result?.failed;
}

/** A check is the same check whichever way its output is cut. */
function signatureOf(logged: LoggedCall): string {
  const { tool, call, shape, about } = logged;
  if (call.type !== 'command') return JSON.stringify([tool, shape ?? about]);
  const checks = mayEdit(logged) ? [] : call.script.steps.flatMap((step) => step.checks);
  return JSON.stringify([tool, checks.length > 0 ? checks : (shape ?? call.command)]);
}

function withCall(repeats: Repeat[], logged: LoggedCall): Repeat[] {
  const { tool, call, about, result, time } = logged;
  if (call.type === 'approval') return repeats;
  if (isProgress(logged)) return [];
  const signature = signatureOf(logged);
  const same = repeats.find((repeat) => repeat.signature === signature);
  // A command that may edit tries something new, unless it is the very same line again.
  const others = (!same && mayEdit(logged) ? [] : repeats)
    .filter((repeat) => repeat !== same && repeat.callsSince < MOVED_ON)
    .map((repeat) => ({ ...repeat, callsSince: repeat.callsSince + 1 }));
  if (!hasFailed(logged))
    return mayEdit(logged) ? [...others, { signature, tool, count: 0, since: time, callsSince: 0 }] : others;
  const subject = (call.type === 'command' ? bareCommand(call) : about)?.slice(0, SUBJECT_LENGTH);
  const ending = { code: result?.code, exitCode: result?.failed ? undefined : result?.exitCode };
  const count = (same?.count ?? 0) + 1;
  return [
    ...others,
    { signature, tool, subject, ...ending, count, since: same?.since ?? time, callsSince: 0 },
  ];
}
