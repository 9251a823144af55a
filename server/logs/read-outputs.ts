/** The end of a check's output is read from the log again when it is asked for. No other output leaves the reader. */
import type { CheckOutput } from '@/lib/audit/model';
import { plainText } from '@/lib/shell/summaries/lines';
import { maskSecrets } from '@/server/redact/mask-secrets';
import { startOf } from '@/lib/shorten';
import { bundledContent } from './bundled-rows';
import type { LogLocation } from './location';
import { pickRows } from './pick-rows';
import { printedIn } from './translate-work';

export interface OutputRequest {
  callSeq: number;
  /** Its result, and those of the calls that read its job's output. */
  resultSeqs: number[];
}

const KEPT = { lines: 80, lineLength: 500 };

export async function readOutputs(location: LogLocation, requests: OutputRequest[]): Promise<CheckOutput[]> {
  const rows = await pickRows(
    location,
    requests.flatMap(({ callSeq, resultSeqs }) => [callSeq, ...resultSeqs]),
  );
  return requests.map(({ callSeq, resultSeqs }) => {
    const texts = resultSeqs.flatMap((seq) => printedIn(rows.get(seq)) ?? []);
    return (
      bundledContent(rows.get(callSeq))?.output ??
      (texts.length > 0 ? endOf(texts.join('\n')) : { lines: [], withheld: 'unavailable' })
    );
  });
}

/** It is masked before it is cut, so that the end of a private key is not left over. */
function endOf(printed: string): CheckOutput {
  const all = maskSecrets(plainText(printed)).trimEnd().split('\n');
  const lines = all.slice(-KEPT.lines).map((line) => startOf(line, KEPT.lineLength));
  return { lines, isCut: all.length > lines.length || undefined };
}
