/** A task's text is masked in every event, so the true text is read from the log again when the Lead edits it. */
import * as z from 'zod';
import type { TaskText } from '@/lib/team/edits';
import type { LogLocation } from './location';
import { pickRows } from './pick-rows';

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
  const row = (await pickRows(location, [seq])).get(seq);
  const task = taskRow.safeParse(row).data?.task;
  if (task?.id !== taskId || task.revision !== revision) return undefined;
  return { subject: task.subject, description: task.description };
}
