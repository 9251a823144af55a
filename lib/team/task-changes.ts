/** What differs between two revisions of a task, in words. */
import { t } from '@/lib/i18n/translate';
import type { TaskRecord, TaskStatus } from '@/lib/session/events';
import { ownerOf, type Named } from './members';

export interface TaskChange {
  field: string;
  /** Both are left out for the description, which is too long to quote. */
  from?: string;
  to?: string;
}

export function describeStatus(status: TaskStatus): string {
  return {
    pending: t('pending'),
    in_progress: t('in progress'),
    completed: t('completed'),
    deleted: t('deleted'),
  }[status];
}

export function describeChanges(
  before: TaskRecord,
  after: TaskRecord,
  members: readonly Named[],
): TaskChange[] {
  const fields: [string, (task: TaskRecord) => string][] = [
    [t('Status'), (task) => describeStatus(task.status)],
    [t('Owner'), (task) => ownerOf(members, task) ?? t('nobody')],
    [t('Subject'), (task) => task.subject],
    [t('Blockers'), (task) => task.blockedBy.join(', ') || t('none')],
    [t('Write scopes'), (task) => task.writeScopes.join(', ') || t('none')],
  ];
  const changes: TaskChange[] = fields
    .map(([field, read]) => ({ field, from: read(before), to: read(after) }))
    .filter(({ from, to }) => from !== to);
  return before.description === after.description ? changes : [...changes, { field: t('Description') }];
}
