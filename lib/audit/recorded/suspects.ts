/** The calls that may have made what a snapshot found. */
import { sortBy, sortedIndexWith } from 'remeda';
import type { KeptCall } from '@/lib/audit/kept-call';
import type { Ledger } from '@/lib/audit/ledger';
import { mayWriteFiles } from '@/lib/quiet-tools';
import type { CallRef, Snapshot } from '@/lib/recording';
import { isCrashRepair, OUTCOME_UNKNOWN } from '@/lib/session/calls';
import type { Recording } from './recording';

export interface Suspect extends CallRef {
  /** Missing while its log does not hold it. */
  kept?: KeptCall;
  /**
   * `watched`: a snapshot just before it shows that the change was not there yet. `unwatched`: a member's call with
   * no such snapshot. `job`: what a call left running. `neighbour`: another session's call, known from its log.
   */
  role: 'watched' | 'unwatched' | 'job' | 'neighbour';
}

interface Timed extends Suspect {
  from: number;
  to: number;
}

/** A log that stops inside a call may be of a dsh that was killed. */
const OPEN_CALL_MS = 10 * 60_000;

/** Whether it may have changed files. dsh refuses many a call before it runs. */
function mayHaveWritten({ tool, call, result }: KeptCall): boolean {
  const wasRefused = result?.failed && result.code !== OUTCOME_UNKNOWN;
  const isView = call.type === 'other' && tool.startsWith('str_replace');
  return call.type !== 'approval' && !wasRefused && !isView && mayWriteFiles(tool);
}

export const isOpen = ({ result, abandonedAt }: KeptCall): boolean => !result && abandonedAt === undefined;

export function callAt(ledgers: ReadonlyMap<string, Ledger>, { log, seq }: CallRef): KeptCall | undefined {
  const calls = ledgers.get(log)?.calls ?? [];
  const found = calls[sortedIndexWith(calls, (call) => call.seq < seq)];
  return found?.seq === seq ? found : undefined;
}

/** The calls that can write and of which the recorder has no whole record. */
export function unrecordedCalls(ledgers: Iterable<Ledger>, recording: Recording): Required<Suspect>[] {
  return [...ledgers].flatMap(({ header: { id: log }, calls }) =>
    calls
      .filter((kept) => !recording.wholeRecordOf({ log, seq: kept.seq }) && mayHaveWritten(kept))
      .map((kept) => ({ log, seq: kept.seq, kept, role: 'unwatched' as const })),
  );
}

/** Returns a look-up that has to be asked about the snapshots in their order. */
export function suspectFinder(
  recording: Recording,
  ledgers: ReadonlyMap<string, Ledger>,
  unrecorded: readonly Required<Suspect>[],
  neighbours: Iterable<Ledger>,
): (snapshot: Snapshot) => Suspect[] {
  const foreign = unrecordedCalls(neighbours, recording).map((call) => ({
    ...call,
    role: 'neighbour' as const,
  }));
  const waiting = sortBy([...unrecorded, ...foreign].map(timed), [({ from }) => from, 'desc']);
  let running: Timed[] = [];

  return ({ from, to, calls }) => {
    for (let next; (next = waiting.at(-1)) && next.from <= to; waiting.pop()) running.push(next);
    if (running.length > 0) running = running.filter((call) => call.to >= from);
    const noted = calls.map(({ log, seq, asJob }): Suspect => {
      const kept = callAt(ledgers, { log, seq });
      const isWatched = recording.wholeRecordOf({ log, seq }) !== undefined;
      return { log, seq, kept, role: asJob ? 'job' : isWatched ? 'watched' : 'unwatched' };
    });
    return [
      ...noted,
      ...running.filter((call) => !calls.some(({ log, seq }) => log === call.log && seq === call.seq)),
    ];
  };
}

function timed(suspect: Required<Suspect>): Timed {
  const { time, result, abandonedAt } = suspect.kept;
  const ended = result && (isCrashRepair(result) ? time : result.time);
  return { ...suspect, from: time, to: ended ?? abandonedAt ?? time + OPEN_CALL_MS };
}
