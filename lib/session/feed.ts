/** What one agent has said and done, in order, as its drawer shows it. No tool's output is in it. */
import { isDeepEqual, sortedIndexWith, unique } from 'remeda';
import type { CheckResult } from '@/lib/shell/results';
import { bothEndsOf } from '@/lib/shorten';
import { noCalls, pairCalls, type Calls, type LoggedCall } from './calls';
import { bareCommand, commandEffects, pathsEdited, pathsWritten } from './effects';
import type { SessionEvent, SessionHeader, Todo } from './events';
import { isOwnEvent } from './fold';
import type { TeamMessage } from './inbox';

export interface CallStep {
  kind: 'call';
  tool: string;
  about?: string;
  command?: string;
  state: 'running' | 'done' | 'failed' | 'unknown';
  code?: string;
  exitCode?: number | null;
  check?: CheckResult;
  /** The files that it writes to, as far as the log says. They are absolute. */
  paths: string[];
}

export type FeedStep =
  | CallStep
  | { kind: 'said'; by: 'agent' | 'person'; text: string }
  | { kind: 'todos'; todos: Todo[] }
  | { kind: 'retry'; error?: string }
  | { kind: 'turn-end'; outcome: string; error?: string }
  | { kind: 'message'; message: TeamMessage };

export interface FeedEntry {
  /** Its seq in the log, or a message's id. */
  key: number | string;
  /** Of the latest of its repeats. */
  time: number;
  count: number;
  step: FeedStep;
}

export interface PageRequest {
  before?: number;
  limit: number;
}

export interface FeedPage {
  entries: FeedEntry[];
  nextCursor?: number;
  /** The time that it covers. */
  span: { from?: number; to?: number };
}

/** What these do has an entry of its own. */
const SHOWN_BY_EFFECT = new Set(['todo_write', 'send_message']);
const TEXT_LENGTH = 2000;
/** An agent that is stuck says a word, tries the same again, and perhaps looks at the same file. */
const LONGEST_CYCLE = 3;

export class Feed {
  private entries: { seq: number; time: number; step: FeedStep }[] = [];
  private calls: Calls;
  private inheriting: boolean;

  constructor(private readonly header: SessionHeader) {
    this.calls = noCalls(header.cwd, header.createdAt);
    this.inheriting = header.inheritsUntil === 'seed-end';
  }

  add(events: readonly SessionEvent[]): void {
    const { header } = this;
    for (const event of events) {
      if (event.kind === 'seed-end' && header.inheritsUntil === 'seed-end')
        [this.entries, this.inheriting] = [[], false];
      if (event.kind !== 'directory' && !isOwnEvent({ header, inheriting: this.inheriting }, event)) continue;
      const { calls, changed } = pairCalls(this.calls, event);
      this.calls = calls;
      for (const logged of changed)
        if (!SHOWN_BY_EFFECT.has(logged.tool) || logged.result?.failed) this.put(logged, callStep(logged));
      const step = stepOf(event);
      if (step) this.put(event, step);
    }
  }

  /** Newest first, from just before the seq `before`. */
  page({ before = Infinity, limit }: PageRequest): FeedPage {
    const all = this.entries;
    const end = sortedIndexWith(all, ({ seq }) => seq < before);
    const entries: FeedEntry[] = [];
    let at = end;
    while (at > 0 && entries.length < limit) {
      const { length, count } = this.cycleEndingAt(at);
      const latest = all.slice(at - length, at).toReversed();
      at -= length * count;
      // A run is known by its start, which stays the same as it grows.
      entries.push(
        ...latest.map(({ time, step }, back) => ({
          key: all[at + length - 1 - back]?.seq ?? 0,
          time,
          count,
          step,
        })),
      );
    }
    const oldest = at > 0 ? all[at] : undefined;
    return { entries, nextCursor: oldest?.seq, span: { from: oldest?.time, to: all[end]?.time } };
  }

  private cycleEndingAt(end: number): { length: number; count: number } {
    const all = this.entries;
    for (let length = 1; length <= LONGEST_CYCLE; length += 1) {
      let same = 0;
      while (end - same > length && isSameStep(all[end - 1 - same]?.step, all[end - 1 - same - length]?.step))
        same += 1;
      if (same >= length) return { length, count: 1 + Math.floor(same / length) };
    }
    return { length: 1, count: 1 };
  }

  private put({ seq, time }: { seq: number; time: number }, step: FeedStep): void {
    const at = sortedIndexWith(this.entries, (entry) => entry.seq < seq);
    // A slice of a string holds on to the whole, which here is a row of the log.
    this.entries.splice(at, this.entries[at]?.seq === seq ? 1 : 0, {
      seq,
      time,
      step: structuredClone(step),
    });
  }
}

/** A model describes the same command in new words each time. */
function isSameStep(a?: FeedStep, b?: FeedStep): boolean {
  const bare = (step?: FeedStep): unknown =>
    step?.kind === 'call' && step.command !== undefined ? { ...step, about: '' } : step;
  return isDeepEqual(bare(a), bare(b));
}

function stepOf(event: SessionEvent): FeedStep | undefined {
  switch (event.kind) {
    case 'said':
      return event.isBlank || event.text === ''
        ? undefined
        : { kind: 'said', by: event.by, text: bothEndsOf(event.text, TEXT_LENGTH) };
    case 'todos':
      return { kind: 'todos', todos: event.todos };
    case 'retry':
      return { kind: 'retry', error: event.error };
    case 'turn-end':
      return { kind: 'turn-end', outcome: event.outcome, error: event.error };
    default:
      return undefined;
  }
}

function callStep(logged: LoggedCall): CallStep {
  const { tool, call, about, result, abandonedAt } = logged;
  const state = result
    ? result.failed
      ? 'failed'
      : 'done'
    : abandonedAt === undefined
      ? 'running'
      : 'unknown';
  const step: CallStep = {
    kind: 'call',
    tool,
    about,
    state,
    code: result?.code ?? result?.decision,
    paths: pathsWritten(logged),
  };
  if (call.type === 'task')
    return { ...step, about: [call.action, call.taskId ?? result?.taskId].join(' ').trim() };
  if (call.type === 'question' || call.type === 'approval') return { ...step, about: call.text };
  if (call.type !== 'command') return step;
  const command = bothEndsOf(bareCommand(call), TEXT_LENGTH);
  if (!result) return { ...step, command };
  const { exitCode, result: check, steps } = commandEffects(logged, call);
  const hasFailed =
    result.failed || check === 'failed' || (check !== 'passed' && exitCode !== 0 && exitCode !== undefined);
  const ended = hasFailed ? 'failed' : exitCode === undefined ? 'unknown' : 'done';
  return { ...step, command, state: ended, exitCode, check, paths: unique(pathsEdited(logged, call, steps)) };
}
