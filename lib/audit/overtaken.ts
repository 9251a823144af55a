/** Which of a task's files are no longer as a reviewer saw them. */
import { groupBy, once } from 'remeda';
import { covers } from '@/lib/paths';
import type { Change, SweepDeed } from './deeds';
import type { Finding } from './model';
import type { RecordedWork } from './recorded/recorded-work';
import { placeKey } from './recorded/recording';
import { byTask } from './task-evidence';
import { isInWorkspace } from './workspace';

interface OvertakingSources {
  /** What the logs show, other sessions' too. */
  logged: readonly Change[];
  sweeps: readonly SweepDeed[];
  recorded?: RecordedWork;
  findings: readonly Finding[];
}

export function changeFinder({
  logged,
  sweeps,
  recorded,
  findings,
}: OvertakingSources): (taskId: string, since: number) => string[] {
  // Most audits have no acceptance to look at.
  const index = once(() => {
    const deeds = logged.filter(
      (change) =>
        !change.isIncidental &&
        change.how !== 'pattern' &&
        !recorded?.replaces(change, change.how !== 'tool'),
    );
    const steps = (recorded?.parts ?? [])
      .flatMap((part) => part.steps)
      .filter(({ certain }) => !certain?.isIncidental);
    return {
      filesOf: byTask([...deeds, ...steps.map(({ file, taskIds }) => ({ ...file, taskIds }))]),
      deedsAt: groupBy(deeds, (deed) => `/${placeKey(deed)}`),
      removals: deeds.filter(({ how }) => how === 'removal'),
      historyAt: new Map(
        recorded?.histories.map((history) => [placeKey(history[0]?.file ?? { path: '' }), history]),
      ),
      discardsOf: byTask(findings.filter(({ kind, basis }) => kind === 'work-discarded' && basis === 'logs')),
    };
  });

  return (taskId, since) => {
    const { filesOf, deedsAt, removals, historyAt, discardsOf } = index();
    const isLater = ({ time }: { time: number }): boolean => time > since;
    const removed = removals.filter(isLater);
    const swept = sweeps.filter(isLater);
    const files = new Map(filesOf(taskId).map((file) => [placeKey(file), file]));
    const changed = [...files].flatMap(([key, { path, worktree }]) => {
      const history = historyAt.get(key) ?? [];
      const first = history.find(isLater);
      // A file that was stashed and brought back is as it was.
      const differs = first !== undefined && first.file.before !== history.at(-1)?.file.after;
      const isGone = removed.some((removal) => removal.worktree === worktree && covers(removal.path, path));
      const isSwept = swept.some(
        (sweep) =>
          sweep.worktree === worktree &&
          (sweep.path === '' ? isInWorkspace(path) : covers(sweep.path, path)) &&
          path.endsWith(sweep.ending ?? '') &&
          !recorded?.replaces({ ...sweep, path }, true),
      );
      return differs || isGone || isSwept || deedsAt[`/${key}`]?.some(isLater) ? path : [];
    });
    const discarded = discardsOf(taskId)
      .filter(isLater)
      .flatMap(({ path, paths }) => paths ?? path ?? []);
    return [...new Set([...changed, ...discarded])].sort();
  };
}
