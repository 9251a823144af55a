/** Findings about git commands that throw away work which was not theirs to throw away. */
import { unique, uniqueBy } from 'remeda';
import { phrase, worded } from '@/lib/i18n/translate';
import type { Finding } from './model';
import { isOwnLoss, type Loss } from './uncommitted';

/** `isOurs` tells a member of this Team from another session in the workspace, whose git counts too. */
export function discardedWork(
  losses: readonly Loss[],
  nameOf: (id: string) => string,
  isOurs: (agentId: string) => boolean,
): Finding[] {
  return losses.flatMap(({ by, lost, isConfirmed }): Finding[] => {
    const others = uniqueBy(
      lost.filter((change) => !isOwnLoss(by, change)),
      ({ path, taskIds }) => `${path} ${taskIds.join()}`,
    );
    if (others.length === 0) return [];
    const paths = unique(others.map(({ path }) => path));
    const values = {
      name: isOurs(by.actorId) ? nameOf(by.actorId) : phrase('Another session in this workspace'),
      command: isOurs(by.actorId)
        ? by.words
        : by.words
            .split(' ')
            .filter((word) => /^(?:-*[a-z]+)$/.test(word))
            .slice(0, 3)
            .join(' '),
      writers: unique(others.map(({ holderId }) => nameOf(holderId))),
      paths,
    };
    const words =
      by.kind === 'stash'
        ? worded(
            '{name} ran {command} and never restored it. No log shows a commit of what {writers} had written: {paths}',
            values,
          )
        : worded(
            '{name} ran {command}, which discards changes. No log shows a commit of what {writers} had written: {paths}',
            values,
          );
    return [
      {
        kind: 'work-discarded',
        severity: 'error',
        basis: isConfirmed ? 'recorder' : 'logs',
        ...words,
        taskIds: unique([by, ...others].flatMap(({ taskIds }) => taskIds)),
        time: by.time,
        path: paths[0],
        paths: paths.length > 1 ? paths : undefined,
        sources: [by, ...others].map(({ source }) => source),
      },
    ];
  });
}
