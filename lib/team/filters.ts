/** Narrowing the tasks that a view shows. An empty field lets everything through. */
import { columnOf } from './columns';
import { ownerOf } from './members';
import type { Member, Task } from './model';
import { asScope, scopesOverlap } from './overlap';

export interface Filters {
  text: string;
  /** A member's id, or `NO_OWNER`. */
  owner: string;
  state: string;
  path: string;
}

export const NO_OWNER = 'none';

export function filterTasks(
  tasks: readonly Task[],
  members: readonly Member[],
  { text, owner, state, path }: Filters,
): Task[] {
  const words = text.toLowerCase().split(/\s+/).filter(Boolean);
  const wanted = asScope(path.trim());
  return tasks.filter((task) => {
    if (owner && (task.ownerId ?? NO_OWNER) !== owner) return false;
    if (state && columnOf(task) !== state) return false;
    // Asking for a file also finds the task that declared the folder above it.
    if (wanted && !task.writeScopes.some((scope) => scope.includes(wanted) || scopesOverlap(scope, wanted)))
      return false;
    if (words.length === 0) return true;
    const searched = [task.id, task.subject, task.description, ownerOf(members, task), ...task.writeScopes]
      .join('\n')
      .toLowerCase();
    return words.every((word) => (/^task-\d+$/.test(word) ? task.id === word : searched.includes(word)));
  });
}
