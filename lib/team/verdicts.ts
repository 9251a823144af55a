/** A reviewer's verdict on one revision of a task. */

export const MAX_NAME_LENGTH = 80;
export const MAX_NOTE_LENGTH = 4000;

export const DECISIONS = ['accepted', 'changes-requested'] as const;
export type Decision = (typeof DECISIONS)[number];

export interface Verdict {
  id: string;
  time: number;
  taskId: string;
  revision: number;
  decision: Decision;
  /** As the reviewer typed it. Nothing checks it. */
  reviewer: string;
  note: string;
}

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

/** The requests for changes that are each their reviewer's latest word on a task that has stayed completed since. */
export function openRequests<T extends Verdict>(
  verdicts: readonly T[],
  revisions: readonly { taskId: string; revision: number; task: { status: string } }[],
): T[] {
  const lastOpened = new Map(
    revisions.flatMap(({ taskId, revision, task }) =>
      task.status === 'completed' ? [] : [[taskId, revision] as const],
    ),
  );
  const latest = new Map(verdicts.map((verdict) => [`${verdict.taskId} ${verdict.reviewer}`, verdict]));
  return [...latest.values()].filter(
    ({ decision, taskId, revision }) =>
      decision === 'changes-requested' && revision > (lastOpened.get(taskId) ?? 0),
  );
}
