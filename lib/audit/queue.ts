/** The order in which completed work is reviewed. */
import { sortBy } from 'remeda';
import type { AuditedFinding, Finding } from './model';
import { severityRank, type Severity } from '@/lib/findings';

export interface QueueItem<T> {
  task: T;
  findings: AuditedFinding[];
  counts: Record<Severity, number>;
}

export function worstFirst<T extends Finding>(findings: readonly T[]): T[] {
  return sortBy(findings, [({ severity }) => severityRank(severity), 'desc'], ({ time }) => time);
}

/** A waived finding does not count. */
export function countBySeverity(findings: readonly AuditedFinding[]): Record<Severity, number> {
  const counts = { error: 0, warning: 0, info: 0 };
  for (const { severity, waiver } of findings) if (!waiver) counts[severity] += 1;
  return counts;
}

/** Worst first, and in the order given among equals. No verdict or waiver moves anything, so a reviewer keeps their place. */
export function queueOf<T extends { id: string }>(
  tasks: readonly T[],
  findings: readonly AuditedFinding[],
): QueueItem<T>[] {
  const findingsOf = new Map(tasks.map(({ id }) => [id, [] as AuditedFinding[]]));
  for (const finding of findings) for (const id of finding.taskIds) findingsOf.get(id)?.push(finding);
  const rankedBy = (wanted: Severity) => (item: QueueItem<T>) =>
    item.findings.filter(({ severity }) => severity === wanted).length;
  return sortBy(
    tasks.map((task) => {
      const own = findingsOf.get(task.id) ?? [];
      return { task, findings: own, counts: countBySeverity(own) };
    }),
    [rankedBy('error'), 'desc'],
    [rankedBy('warning'), 'desc'],
    // A finding names first the task that it is against, and then any that it affects.
    [({ task, findings: own }) => own.filter(({ taskIds }) => taskIds[0] === task.id).length, 'desc'],
    [rankedBy('info'), 'desc'],
  );
}
