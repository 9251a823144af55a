/** The order in which completed work is reviewed. */
import { sortBy } from 'remeda';
import type { Finding, Severity } from './model';

export interface QueueItem<T> {
  task: T;
  findings: Finding[];
  counts: Record<Severity, number>;
}

export function countBySeverity(findings: readonly Finding[]): Record<Severity, number> {
  const counts = { error: 0, warning: 0, info: 0 };
  for (const { severity } of findings) counts[severity] += 1;
  return counts;
}

/** Worst first, and in the order given among equals. A verdict moves nothing, so a reviewer keeps their place. */
export function queueOf<T extends { id: string }>(
  tasks: readonly T[],
  findings: readonly Finding[],
): QueueItem<T>[] {
  const findingsOf = new Map(tasks.map(({ id }) => [id, [] as Finding[]]));
  for (const finding of findings) for (const id of finding.taskIds) findingsOf.get(id)?.push(finding);
  return sortBy(
    tasks.map((task) => {
      const own = findingsOf.get(task.id) ?? [];
      return { task, findings: own, counts: countBySeverity(own) };
    }),
    [({ counts }) => counts.error, 'desc'],
    [({ counts }) => counts.warning, 'desc'],
    // A finding names first the task that it is against, and then any that it affects.
    [({ task, findings: own }) => own.filter(({ taskIds }) => taskIds[0] === task.id).length, 'desc'],
    [({ counts }) => counts.info, 'desc'],
  );
}
