/** Counts the calls that an agent has made again and again, and that failed each time, since it last got anywhere. */
import type { LoggedCall } from './calls';
import { bareCommand, commandEffects } from './effects';

export interface Repeat {
  /** The same for two calls that do the same and fail the same way. */
  signature: string;
  tool: string;
  /** The command, or the file. */
  subject?: string;
  code?: string;
  exitCode?: number | null;
  count: number;
  since: number;
  /** How many other calls have returned since it last failed. */
  callsSince: number;
}

/** An agent that has made this many other calls has moved on. */
const MOVED_ON = 10;
const SUBJECT_LENGTH = 200;

/** Reading a command's output is costly, so only the calls after the last sign of progress are read. */
export function countRepeats(before: Repeat[], returned: LoggedCall[]): Repeat[] {
  const last = returned.findLastIndex(isProgress);
  return returned.slice(last + 1).reduce(withCall, last < 0 ? before : []);
}

export function hasFailed(logged: LoggedCall): boolean {
  const { call, result } = logged;
  if (result?.failed || call.type !== 'command') return result?.failed === true;
  // A piped test exits with 0, so what it printed counts first.
  const isCheck = call.script.steps.some(({ checks }) => checks.length > 0);
  const checked = isCheck ? commandEffects(logged, call).result : undefined;
  if (checked === 'passed' || checked === 'failed') return checked === 'failed';
  return !call.background && result?.exitCode !== undefined && result.exitCode !== 0;
}

function changesFiles({ call }: LoggedCall): boolean {
  if (call.type !== 'command') return call.type === 'write' || call.type === 'unread';
  return call.script.steps.some(
    ({ edits, unlisted, git, checks }) => checks.length === 0 && (edits.length > 0 || unlisted || git),
  );
}

function isProgress(logged: LoggedCall): boolean {
  const { type } = logged.call;
  return (type === 'task' || type === 'delegate' || changesFiles(logged)) && !hasFailed(logged);
}

function withCall(repeats: Repeat[], logged: LoggedCall): Repeat[] {
  const { tool, call, about, shape, result, time } = logged;
  if (call.type === 'approval') return repeats;
  const signature = JSON.stringify([tool, call.type === 'command' ? call.command : (shape ?? about)]);
  const same = repeats.find((repeat) => repeat.signature === signature);
  const failed = hasFailed(logged);
  // `sed -i … && npm test` fails, and has tried something new unless it is the very same line.
  const isNewTry = failed && !same && call.type === 'command' && !result?.failed && changesFiles(logged);
  const others = (isNewTry ? [] : repeats)
    .filter((repeat) => repeat !== same && repeat.callsSince < MOVED_ON)
    .map((repeat) => ({ ...repeat, callsSince: repeat.callsSince + 1 }));
  if (!failed) return others;
  const subject = (call.type === 'command' ? bareCommand(call) : about)?.slice(0, SUBJECT_LENGTH);
  const ending = { code: result?.code, exitCode: result?.failed ? undefined : result?.exitCode };
  const count = (same?.count ?? 0) + 1;
  return [
    ...others,
    { signature, tool, subject, ...ending, count, since: same?.since ?? time, callsSince: 0 },
  ];
}
