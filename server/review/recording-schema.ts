import * as z from 'zod';
import { GAP_CAUSES, OMISSIONS, type RecordingRecord } from '@/lib/recording';
import { timestamp } from '@/lib/timestamp';
import { maskSecrets } from '@/server/redact/mask-secrets';

const version = z.literal(1);
const call = { log: z.string(), seq: z.int() };
const [text, mark] = [z.string().optional(), z.literal(true).optional()];
const settled = z.object({ actorIds: z.array(z.string()), byNeighbour: mark }).optional();
export const recordSchema: z.ZodType<RecordingRecord> = z.discriminatedUnion('type', [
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
        settled,
      }),
    ),
    git: z.array(
      z.object({
        kind: z.enum(['commit', 'move']),
        commit: z.string(),
        text: z.string().transform(maskSecrets),
        files: z.int().optional(),
        worktree: text,
        settled,
      }),
    ),
  }),
  z.object({ version, type: z.literal('call'), ...call, worktrees: z.array(z.string()).optional() }),
  z.object({ version, type: z.literal('gap'), cause: z.enum(GAP_CAUSES), time: timestamp }),
]);
