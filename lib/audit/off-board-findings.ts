/** Findings about writes that no running task of the writer's accounts for. */
import { sortBy, unique } from 'remeda';
import { worded } from '@/lib/i18n/translate';
import { foldersAbove } from '@/lib/team/overlap';
import { instantOf, type Change } from './deeds';
import type { Draft } from './grouping';
import { draftAbout, type WriteCase } from './write-findings';

const AFTER: Draft['words'] = (values) =>
  worded('{name} wrote {path} after {tasks} had been completed', values);
const WITHOUT: Draft['words'] = ({ name, path }) =>
  worded('{name} wrote {path} while holding no task', { name, path });

/** `changes` are oldest first. */
export function offTheBoard(audit: WriteCase, changes: readonly Change[]): Draft[] {
  const { past, workspace, leadId } = audit;
  // By member and path, the tasks that declared it or wrote it. Only the latest of them is held to account.
  const [declaring, writing] = [new Map<string, string[]>(), new Map<string, string[]>()];
  const keyOf = (memberId: string, path: string): string => `${memberId} ${workspace.keyOf(path)}`;
  const note = (index: Map<string, string[]>, key: string, id: string): void => {
    const ids = index.get(key) ?? index.set(key, []).get(key);
    if (ids?.at(-1) !== id) ids?.push(id);
  };
  const completions = sortBy(
    [...past.revisionsOf.values()].flat().filter(({ task }) => task.status === 'completed'),
    [({ time }) => time, 'desc'],
  );

  return changes.flatMap((change) => {
    const { path, time, taskIds, holderId, inScope } = change;
    for (let last; (last = completions.at(-1)) && last.time <= time; completions.pop())
      for (const scope of last.task.writeScopes)
        note(declaring, keyOf(last.task.ownerId ?? '', scope), last.taskId);
    for (const id of taskIds) note(writing, keyOf(holderId, path), id);
    if (taskIds.length > 0 && inScope !== false) return [];

    const latestOf = (ids: string[] | undefined, mustDeclare: boolean): string[] => {
      const id = ids?.findLast((taskId) => {
        const task = past.taskAt(taskId, instantOf(change));
        return (
          task?.status === 'completed' &&
          task.ownerId === holderId &&
          (!mustDeclare || workspace.claims(task, path))
        );
      });
      return id === undefined ? [] : [id];
    };
    const against = unique([
      ...[path, ...foldersAbove(path)].flatMap((scope) =>
        latestOf(declaring.get(keyOf(holderId, scope)), true),
      ),
      // A file that is outside the scopes of one task after another is a finding of that kind, and not of this.
      ...(taskIds.length === 0 ? latestOf(writing.get(keyOf(holderId, path)), false) : []),
    ]);
    if (against.length > 0)
      return draftAbout(audit, change, 'write-after-completion', 'warning', AFTER, { against });
    // A Lead plans and ties up loose ends without a task. A teammate's work belongs on the board.
    return taskIds.length > 0
      ? []
      : draftAbout(audit, change, 'write-without-task', holderId === leadId ? 'info' : 'warning', WITHOUT);
  });
}
