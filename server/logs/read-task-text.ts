/** A task's text is masked in every event, so the true text is read from the log again when the Lead edits it. */
import * as z from 'zod';
import type { TaskText } from '@/lib/team/edits';
import { bytesOf } from './log-bytes';
import { parseLog } from './parse-log';
import type { LogLocation } from './location';

export interface TaskTextRequest {
  seq: number;
  taskId: string;
  revision: number;
}

const taskRow = z.object({
  task: z.object({ id: z.string(), revision: z.number(), subject: z.string(), description: z.string() }),
});

/** Not masked. Returns nothing if the log no longer has that revision at that seq. */
export async function readTaskText(
  location: LogLocation,
  { seq, taskId, revision }: TaskTextRequest,
): Promise<TaskText | undefined> {
  let row: unknown;
  await parseLog(bytesOf(location), {
    picker: { seqs: new Set([seq]), onRow: (_seq, data) => (row = data) },
    // The events before it are of no use, and would pile up.
    onEvents: () => undefined,
  });
  const task = taskRow.safeParse(row).data?.task;
  if (task?.id !== taskId || task.revision !== revision) return undefined;
  return { subject: task.subject, description: task.description };
}
