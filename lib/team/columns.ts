/** The four states that a task on the board can be in. */
import { t } from '@/lib/i18n/translate';
import type { Task } from './model';

export const COLUMNS = ['blocked', 'ready', 'in_progress', 'completed'] as const;
export type Column = (typeof COLUMNS)[number];

const TITLES = {
  blocked: 'Blocked',
  ready: 'Ready',
  in_progress: 'In progress',
  completed: 'Completed',
} as const;

export function columnTitle(column: Column): string {
  return t(TITLES[column]);
}

export function columnOf(task: Task): Column {
  if (task.status === 'in_progress' || task.status === 'completed') return task.status;
  return task.ready ? 'ready' : 'blocked';
}

export function countByColumn(tasks: readonly Task[]): Record<Column, number> {
  const counts = { blocked: 0, ready: 0, in_progress: 0, completed: 0 };
  for (const task of tasks) counts[columnOf(task)] += 1;
  return counts;
}
