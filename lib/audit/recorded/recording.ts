/** One Team's recording, as far as it has been read. */
import type { CallRef, GapCause, RecordedCall, RecordingRecord, Snapshot } from '@/lib/recording';

interface CallRecords {
  /** Those that found a change while it ran, and not only its job. */
  snapshots: Snapshot[];
  whole?: RecordedCall;
}

export class Recording {
  readonly snapshots: Snapshot[] = [];
  readonly gaps = new Set<GapCause>();
  /** How many records it has taken in. */
  size = 0;
  private readonly calls = new Map<string, Map<number, CallRecords>>();

  /** `textOf` gives a character for each byte, or nothing for content that the store no longer holds. */
  constructor(readonly textOf: (contentId: string) => string | undefined) {}

  add(record: RecordingRecord): void {
    this.size += 1;
    if (record.type === 'gap') this.gaps.add(record.cause);
    else if (record.type === 'call') this.recordsOf(record).whole = record;
    else {
      this.snapshots.push(record);
      for (const call of record.calls) if (!call.asJob) this.recordsOf(call).snapshots.push(record);
    }
  }

  wholeRecords(): RecordedCall[] {
    return [...this.calls.values()].flatMap((ofLog) =>
      [...ofLog.values()].flatMap(({ whole }) => whole ?? []),
    );
  }

  /** Missing unless all that the call changed was seen. */
  wholeRecordOf({ log, seq }: CallRef): RecordedCall | undefined {
    return this.calls.get(log)?.get(seq)?.whole;
  }

  snapshotsDuring({ log, seq }: CallRef): readonly Snapshot[] {
    return this.calls.get(log)?.get(seq)?.snapshots ?? [];
  }

  /** How many snapshots found this file changed while the call ran, whoever changed it. */
  timesChangedDuring(call: CallRef, place: { path: string; worktree?: string }): number {
    const key = placeKey(place);
    return this.snapshotsDuring(call).filter((snapshot) => holds(snapshot, key)).length;
  }

  private recordsOf({ log, seq }: CallRef): CallRecords {
    const ofLog = this.calls.get(log) ?? new Map<number, CallRecords>();
    const records = ofLog.get(seq) ?? { snapshots: [] };
    this.calls.set(log, ofLog.set(seq, records));
    return records;
  }
}

export function placeKey({ path, worktree }: { path: string; worktree?: string }): string {
  return worktree === undefined ? path : `${path}\0${worktree.replaceAll('\\', '/')}`;
}

const places = new WeakMap<Snapshot, Set<string>>();

function holds(snapshot: Snapshot, key: string): boolean {
  // Most snapshots hold one file, and a set for each would take more room than they do.
  if (snapshot.files.length <= 8) return snapshot.files.some((file) => placeKey(file) === key);
  const known = places.get(snapshot) ?? new Set(snapshot.files.map(placeKey));
  places.set(snapshot, known);
  return known.has(key);
}
