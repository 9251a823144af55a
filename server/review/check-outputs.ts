/** Decides which of a log's calls may have their output shown, and finds the rows that hold it. */
import { groupBy } from 'remeda';
import type { Ledger } from '@/lib/audit/ledger';
import type { CheckOutput, Citation } from '@/lib/audit/model';
import type { LogLocation } from '@/server/logs/location';
import { readOutputs } from '@/server/logs/read-outputs';

/** A call that is no check is left out. */
export async function checkOutputs(
  location: LogLocation,
  { calls }: Ledger,
  wanted: Citation[],
): Promise<[Citation, CheckOutput][]> {
  const callAt = new Map(calls.map((kept) => [kept.seq, kept]));
  const ofJob = groupBy(calls, ({ call, result }) =>
    call.type === 'job-read' ? `/${call.jobId}` : result?.jobId && `/${result.jobId}`,
  );
  const checks = wanted.flatMap((source) => {
    const { call, result } = callAt.get(source.seq) ?? {};
    if (call?.type !== 'command' || call.result === undefined) return [];
    // After a restart, dsh gives another job the same id.
    const later = (ofJob[`/${result?.jobId}`] ?? []).filter(({ seq }) => seq > source.seq);
    const next = later.findIndex((kept) => kept.call.type !== 'job-read');
    const results = [result, ...(next < 0 ? later : later.slice(0, next)).map((read) => read.result)];
    return {
      source,
      isMixed: call.printsMore,
      callSeq: source.seq,
      resultSeqs: results.flatMap((one) => one?.seq ?? []),
    };
  });
  const outputs = await readOutputs(location, checks);
  return checks.map(({ source, isMixed }, at) => [
    source,
    isMixed ? { lines: [], withheld: 'mixed' } : (outputs[at] as CheckOutput),
  ]);
}
