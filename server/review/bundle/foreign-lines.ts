/** The lines that only another session wrote, and that none of the Team's own diffs shows. */
import { hunksOf, linesOf } from '@/lib/audit/recorded/line-diff';
import { partsSince, type RecordedWork } from '@/lib/audit/recorded/recorded-work';
import { textsOf } from '@/lib/audit/recorded/spans';
import { contentIdOf, type FileVersion } from '@/lib/recording';
import { isShown } from '@/server/review/recorded-diff';

const bare = (line: string): string => line.replace(/\r?\n$/, '');

/** Lines go by their text, so that one stays foreign in a file that the Team moves or copies. */
export function foreignLines(work: RecordedWork, reviewTimes: number[]): (line: string) => boolean {
  const { recording, histories } = work;
  const linesIn = (version?: FileVersion): string[] =>
    linesOf((version && recording.textOf(contentIdOf(version))) ?? '').map(bare);
  const foreign = new Set<string>();
  for (const { file } of histories.flat().filter(({ byNeighbour }) => byNeighbour)) {
    const before = new Set(linesIn(file.before));
    for (const line of linesIn(file.after)) if (!before.has(line)) foreign.add(line);
  }
  if (foreign.size === 0) return () => false;

  for (const [first] of histories) for (const line of linesIn(first?.file.before)) foreign.delete(line);
  const parts = [...work.parts, ...work.teamParts, ...reviewTimes.flatMap((time) => partsSince(work, time))];
  for (const { span } of parts.filter(isShown)) {
    const texts = textsOf(span, recording);
    const shown = texts ? hunksOf(texts.blocks, texts.before, texts.after).hunks.flat() : [];
    for (const line of shown) foreign.delete(line.slice(1));
  }
  return (line) => foreign.has(bare(line));
}
