import type { LogLocation } from './location';
import { bytesOf } from './log-bytes';
import { parseLog } from './parse-log';

/** The untranslated data of some events, by seq. None of it may leave the reader as it is. */
export async function pickRows(location: LogLocation, seqs: Iterable<number>): Promise<Map<number, unknown>> {
  const rows = new Map<number, unknown>();
  await parseLog(bytesOf(location), {
    picker: { seqs: new Set(seqs), onRow: (seq, data) => rows.set(seq, data) },
    // The events are of no use, and would pile up.
    onEvents: () => undefined,
  });
  return rows;
}
