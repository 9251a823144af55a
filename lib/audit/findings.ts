/** All of an audit's findings, worst first. */
import { sortBy } from 'remeda';
import { discardedWork } from './discards';
import type { Evidence } from './evidence';
import { unreadFindings } from './gaps';
import { groupFindings } from './grouping';
import { severityRank, type AuditedTask, type Finding } from './model';
import type { Neighbourhood } from './neighbours';
import { offTheBoard } from './off-board-findings';
import { sharedFiles } from './shared-files';
import { byTask } from './task-evidence';
import { findTaskFindings } from './task-findings';
import { insideOtherScopes, intrusion, likelyTaskIds, outsideScope, type WriteCase } from './write-findings';

export interface FindingSources extends Omit<WriteCase, 'foreignTasksAt'> {
  tasks: readonly AuditedTask[];
  evidence: Evidence;
  neighbourhood: Neighbourhood;
  /** Whether this Team was at work at a time. */
  wasAtWork: (time: number) => boolean;
  /** The members that a connected dsh says are in a turn. */
  runningIds: ReadonlySet<string>;
}

export function findFindings(sources: FindingSources): Finding[] {
  const { tasks, evidence, neighbourhood, wasAtWork, runningIds, past, nameOf } = sources;
  const audit = { ...sources, foreignTasksAt: neighbourhood.tasksAt };
  // Of a pattern with no folder, all that is known is that it changed something.
  const placed = evidence.changes.filter(({ how, path }) => how !== 'pattern' || path !== '');
  const foreignGit = neighbourhood.git.filter(({ time }) => wasAtWork(time));
  const foreignIds = new Set(foreignGit.map(({ actorId }) => actorId));
  const changesOf = byTask(
    evidence.changes.map((change) => ({ ...change, taskIds: likelyTaskIds(audit, change) })),
  );
  const [commandsOf, checksOf] = [byTask(evidence.commands), byTask(evidence.checks)];

  const findings = [
    ...groupFindings([
      ...placed.flatMap((change) => [...outsideScope(audit, change), ...insideOtherScopes(audit, change)]),
      ...offTheBoard(audit, placed),
      ...neighbourhood.changes.flatMap((change) => (wasAtWork(change.time) ? intrusion(audit, change) : [])),
    ]),
    ...sharedFiles(audit, placed),
    ...discardedWork(audit, placed, [...evidence.git, ...foreignGit], (id) => !foreignIds.has(id)),
    ...unreadFindings(
      evidence.unread.filter(({ isOpen, actorId }) => !isOpen || !runningIds.has(actorId)),
      nameOf,
    ),
    ...tasks.flatMap((task) =>
      findTaskFindings({
        task,
        past,
        nameOf,
        changes: changesOf(task.id),
        commands: commandsOf(task.id),
        checks: checksOf(task.id),
      }),
    ),
  ];
  return sortBy(findings, [({ severity }) => severityRank(severity), 'desc'], ({ time }) => time);
}
