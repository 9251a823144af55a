/** A reviewer's verdict on one revision of a task. */
import { z } from 'zod';

export const MAX_NAME_LENGTH = 80;
export const MAX_NOTE_LENGTH = 4000;

export const decisionSchema = z.enum(['accepted', 'changes-requested']);
export type Decision = z.infer<typeof decisionSchema>;

export const verdictSchema = z.object({
  id: z.string(),
  time: z.number(),
  taskId: z.string(),
  revision: z.int(),
  decision: decisionSchema,
  /** As the reviewer typed it. Nothing checks it. */
  reviewer: z.string(),
  note: z.string(),
});
export type Verdict = z.infer<typeof verdictSchema>;

/** The task's latest verdict, unless the task has moved on since. */
export function standingVerdict({
  revision,
  verdict,
}: {
  revision: number;
  verdict?: Verdict;
}): Verdict | undefined {
  return verdict?.revision === revision ? verdict : undefined;
}
