/** The little of each task's recorded changes that the board shows. */
import { sumBy, unique } from 'remeda';
import type { Audit } from '@/lib/audit/model';
import { byTask } from '@/lib/audit/task-evidence';
import { Workspace } from '@/lib/audit/workspace';
import type { Footprint } from '@/lib/team/model';
import type { Part } from './net-changes';

/** A card counts only what is known to be its task's. `parts` are in the order of the audit's `changes`. */
export function footprintsOf({ changes, tasks, cwd }: Audit, parts: readonly Part[]): Map<string, Footprint> {
  const workspace = new Workspace(cwd);
  const changesOf = byTask(changes.filter((_, at) => parts[at]?.steps[0]?.certain));
  const running = tasks.filter(({ status }) => status === 'in_progress');
  return new Map(
    tasks.flatMap((task): [string, Footprint][] => {
      const own = changesOf(task.id);
      if (own.length === 0) return [];
      // In a worktree of its own, a task is in nobody's way.
      const strays = own
        .filter(({ worktree, inScope }) => worktree === undefined && inScope !== true)
        .flatMap(({ path, from, time }) => [path, from ?? []].flat().map((each) => ({ path: each, time })))
        .filter(({ path }) => !workspace.claims(task, path));
      const crossings = (task.status === 'in_progress' ? running : []).flatMap((other) => {
        const inside =
          other.ownerId === task.ownerId ? [] : strays.filter(({ path }) => workspace.claims(other, path));
        const paths = unique(inside.map(({ path }) => path));
        const since = inside.reduce((first, { time }) => Math.min(first, time), Infinity);
        return paths[0] === undefined ? [] : { taskId: other.id, path: paths[0], files: paths.length, since };
      });
      const footprint = {
        files: new Set(own.map(({ path }) => path)).size,
        added: sumBy(own, ({ added }) => added ?? 0),
        removed: sumBy(own, ({ removed }) => removed ?? 0),
      };
      return [[task.id, crossings.length > 0 ? { ...footprint, crossings } : footprint]];
    }),
  );
}
