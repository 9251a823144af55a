/** The shapes in which reviews are stored and bundled. They are apart from `verdicts.ts`, so that the pages do not load zod. */
import * as z from 'zod';
import { timestamp } from '@/lib/timestamp';
import { DECISIONS } from './verdicts';

const entry = {
  id: z.string(),
  time: timestamp,
  /** When the Lead took it in from a bundle. */
  importedAt: timestamp.optional(),
};

export const commentSchema = z.object({
  path: z.string(),
  worktree: z.string().optional(),
  /** Missing for a whole file, and for a diff from the logs, which has no line numbers. */
  line: z.int().positive().optional(),
  endLine: z.int().positive().optional(),
  /** The lines were removed, and are numbered as they were before. */
  side: z.literal('old').optional(),
  quote: z.array(z.string()).optional(),
  text: z.string(),
});

export const verdictSchema = z.object({
  ...entry,
  taskId: z.string(),
  revision: z.int(),
  decision: z.enum(DECISIONS),
  /** As the reviewer typed it. Nothing checks it. */
  reviewer: z.string(),
  note: z.string(),
  comments: z.array(commentSchema).optional(),
  /** The time of the latest evidence that the reviewer had, where that may be earlier than `time`. */
  asOf: timestamp.optional(),
  /** It was open in the bundle that it came in, so no earlier reopening can have answered it. */
  arrivedOpen: z.literal(true).optional(),
});

export const waiverSchema = z.object({
  ...entry,
  findingId: z.string(),
  /** The finding's message, which outlasts the finding. */
  finding: z.string(),
  taskIds: z.array(z.string()),
  reviewer: z.string(),
  reason: z.string(),
});

/** A reviewer withdraws a verdict or a waiver of their own, and the Lead dismisses anyone's. */
export const closureSchema = z.object({
  ...entry,
  closes: z.string(),
  kind: z.enum(['withdrawn', 'dismissed']),
  reason: z.string(),
});

export const reviewsSchema = z.object({
  verdicts: z.array(verdictSchema).default([]),
  waivers: z.array(waiverSchema).default([]),
  closures: z.array(closureSchema).default([]),
});
