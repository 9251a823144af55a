/** A recorded change as it may be shown. The lines are compared first, and masked last, so that a changed secret shows as a changed line. */
import type { FileDiff } from '@/lib/audit/diff';
import type { FileChange } from '@/lib/audit/model';
import { hunkCredits } from '@/lib/audit/recorded/hunk-credits';
import { hunksOf, linesOf } from '@/lib/audit/recorded/line-diff';
import type { Part } from '@/lib/audit/recorded/net-changes';
import { partsSince, type RecordedWork } from '@/lib/audit/recorded/recorded-work';
import type { Recording } from '@/lib/audit/recorded/recording';
import { textsOf, type Span } from '@/lib/audit/recorded/spans';
import { shortened, shortLine } from '@/server/logs/read-diffs';
import { maskKeepingLines } from '@/server/redact/mask-secrets';

const MAX_DIFF_LINES = 10_000;
/** In a bundle, this ends a line whose text was withheld, so that it still differs from another such line. */
export const tagOf = (number: number): string => `\0${number}`;
const TAG = /\0\d+/g;

/** With `since`, it is among the changes after that time. */
export interface ChangeRef {
  id: string;
  since?: number;
}

export function partNamed(work: RecordedWork, { id, since }: ChangeRef): Part | undefined {
  const parts = since === undefined ? [...work.parts, ...work.teamParts] : partsSince(work, since);
  return parts.find((part) => part.id === id);
}

export function isShown({ span, steps }: Part): boolean {
  return !span.omitted && !steps.some(({ byNeighbour }) => byNeighbour);
}

export function diffOfPart(part: Part, work: RecordedWork): FileDiff {
  if (!isShown(part)) return { hunks: [] };
  const diff = recordedDiff(part.span, work.recording);
  return part.id.startsWith('team-') ? { ...diff, ...hunkCredits(diff, part, work) } : diff;
}

export function withDiffs<T extends FileChange>(changes: T[], work: RecordedWork): T[] {
  const parts = new Map([...work.parts, ...work.teamParts].map((part) => [part.id, part]));
  return changes.map((change) => {
    const part = change.omitted ? undefined : parts.get(change.id);
    return part ? { ...change, diff: diffOfPart(part, work) } : change;
  });
}

function recordedDiff(span: Span, recording: Recording): FileDiff {
  const texts = textsOf(span, recording);
  if (!texts) return { hunks: [], note: 'unavailable' };
  const diff = shortened(
    hunksOf(texts.blocks, maskedLines(texts.before), maskedLines(texts.after)),
    MAX_DIFF_LINES,
  );
  return { ...diff, oldLineCount: diff.omittedLines ? undefined : texts.before.length };
}

/** Every line of one side, for more context or for a quotation. */
export function recordedSide(span: Span, recording: Recording, side: 'before' | 'after'): string[] {
  const lines = textsOf(span, recording)?.[side] ?? [];
  return maskedLines(lines).map((line) => shortLine(line.replace(/\r?\n$/, '')));
}

/** Stored lines have a character for each byte. */
export function decoded(stored: string): string {
  return Buffer.from(stored, 'latin1').toString().replace(TAG, '');
}

export function maskedLines(lines: readonly string[]): string[] {
  const shown = linesOf(maskKeepingLines(decoded(lines.join(''))));
  return lines.map((_, at) => shown[at] ?? '');
}
