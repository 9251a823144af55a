/** What differs between two revisions of a task, in words. */
import type { TaskRecord, TaskStatus } from './events';
import { ownerOf } from './members';
import type { Member } from './model';

export interface TaskChange {
  field: string;
  /** Both are left out for the description, which is too long to quote. */
  from?: string;
  to?: string;
}

const STATUS_WORDS: Record<TaskStatus, string> = {
  pending: 'pending',
  in_progress: 'in progress',
  completed: 'completed',
  deleted: 'deleted',
};

export function describeChanges(
  before: TaskRecord,
  after: TaskRecord,
  members: readonly Member[],
): TaskChange[] {
  const fields: [string, (task: TaskRecord) => string][] = [
    ['Status', (task) => STATUS_WORDS[task.status]],
    ['Owner', (task) => ownerOf(members, task) ?? 'nobody'],
    ['Subject', (task) => task.subject],
    ['Blockers', (task) => task.blockedBy.join(', ') || 'none'],
    ['Write scopes', (task) => task.writeScopes.join(', ') || 'none'],
  ];
  const changes: TaskChange[] = fields
    .map(([field, read]) => ({ field, from: read(before), to: read(after) }))
    .filter(({ from, to }) => from !== to);
  return before.description === after.description ? changes : [...changes, { field: 'Description' }];
}
