/** Reads one Team's recording from a dsh home, and goes on from there as it grows. */
import { join } from 'node:path';
import * as z from 'zod';
import type { FileDiff } from '@/lib/audit/diff';
import { hunksOf, linesOf } from '@/lib/audit/recorded/line-diff';
import { Recording } from '@/lib/audit/recorded/recording';
import { textsOf, type Span } from '@/lib/audit/recorded/spans';
import { GAP_CAUSES, OMISSIONS, type RecordingRecord } from '@/lib/recording';
import { readBlob, RECORD_FILE } from '@/plugin/recording-folder';
import { shortened } from '@/server/logs/read-diffs';
import { timestamp } from '@/server/logs/translate';
import { FollowedRecords } from '@/server/records/followed-records';
import { RecordFile } from '@/server/records/record-file';
import { maskKeepingLines, maskSecrets } from '@/server/redact/mask-secrets';

const MAX_DIFF_LINES = 10_000;

const version = z.literal(1);
const call = { log: z.string(), seq: z.int() };
const [text, mark] = [z.string().optional(), z.literal(true).optional()];
const recordSchema: z.ZodType<RecordingRecord> = z.discriminatedUnion('type', [
  z.object({
    version,
    type: z.literal('snapshot'),
    from: timestamp,
    to: timestamp,
    calls: z.array(z.object({ ...call, asJob: mark })),
    files: z.array(
      z.object({
        path: z.string(),
        worktree: text,
        before: text,
        after: text,
        omitted: z.enum(OMISSIONS).optional(),
        beyond: z.array(z.object(call)).optional(),
        byGit: mark,
        nowIgnored: mark,
      }),
    ),
    git: z.array(
      z.object({
        kind: z.enum(['commit', 'move']),
        commit: z.string(),
        text: z.string().transform(maskSecrets),
        files: z.int().optional(),
        worktree: text,
      }),
    ),
  }),
  z.object({ version, type: z.literal('call'), ...call, worktrees: z.array(z.string()).optional() }),
  z.object({ version, type: z.literal('gap'), cause: z.enum(GAP_CAUSES), time: timestamp }),
]);

export class FollowedRecording {
  /** Missing while the Team has none. */
  recording?: Recording;
  private readonly file: FollowedRecords<RecordingRecord>;

  constructor(readonly folder: string) {
    // Bytes are compared, so that a file in any encoding is counted right.
    const start = (): Recording => new Recording((id) => readBlob(folder, id)?.toString('latin1'));
    this.file = new FollowedRecords(new RecordFile(join(folder, RECORD_FILE), recordSchema), {
      clear: () => (this.recording = undefined),
      add: (record) => (this.recording ??= start()).add(record),
    });
  }

  /** What cannot be read counts as not recorded, and the logs speak for it. */
  catchUp(): Promise<void> {
    return this.file.read().catch(() => undefined);
  }
}

/** The lines are compared first, and masked last, so that a changed secret shows as a changed line. */
export function recordedDiff(span: Span, recording: Recording): FileDiff {
  const texts = textsOf(span, recording);
  if (!texts) return { hunks: [], note: 'unavailable' };
  const masked = (lines: string[]): string[] => {
    const shown = linesOf(maskKeepingLines(Buffer.from(lines.join(''), 'latin1').toString()));
    return lines.map((_, at) => shown[at] ?? '');
  };
  return shortened(hunksOf(texts.blocks, masked(texts.before), masked(texts.after)), MAX_DIFF_LINES);
}
