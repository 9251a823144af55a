/** The changed files that a review shows: of one task, of the whole Team, or since a verdict. */
import { asOfTime, type JudgedVerdict } from '@/lib/team/verdicts';
import type { BuiltAudit } from './build';
import type { Audit, FileChange, TaskChange, Write } from './model';
import { taskChangeOf } from './recorded/net-changes';
import { partsSince } from './recorded/recorded-work';

export interface FileEvidence extends Pick<Audit, 'writes' | 'shellWrites'> {
  changes: (TaskChange | FileChange)[];
}

const isUnrecorded = ({ recorded }: Write): boolean => !recorded;

export function teamFiles({ teamChanges, writes, shellWrites }: Audit): FileEvidence {
  return {
    changes: teamChanges,
    writes: writes.filter(isUnrecorded),
    shellWrites: shellWrites.filter(isUnrecorded),
  };
}

/** What the verdict's task has changed since, and whatever else has changed in the files that were reviewed. */
export function filesSince(
  verdict: JudgedVerdict,
  { audit, recorded, changedSince }: BuiltAudit,
): FileEvidence {
  const since = asOfTime(verdict);
  const overtaking = new Set(verdict.changedPaths ?? changedSince(verdict.taskId, since));
  const matters = ({ taskIds, path, from = path }: Pick<FileChange, 'taskIds' | 'path' | 'from'>): boolean =>
    taskIds.includes(verdict.taskId) || overtaking.has(path) || overtaking.has(from);
  const later = <T extends Write>(writes: T[]): T[] =>
    writes.filter((write) => write.time > since && isUnrecorded(write) && matters(write));
  const changes = recorded
    ? partsSince(recorded, since).map((part) => taskChangeOf(part, recorded.measure))
    : [];
  return {
    changes: changes.filter(matters),
    writes: later(audit.writes),
    shellWrites: later(audit.shellWrites),
  };
}
