/** All of an audit's findings, worst first. */
import { isAfter, type Change, type CheckDeed, type Evidence, type GitDeed } from './deeds';
import { discardedWork } from './discards';
import { unreadFindings } from './gaps';
import { groupFindings } from './grouping';
import type { Memo } from './memo';
import type { AuditedTask, Citation, Finding } from './model';
import type { Neighbourhood } from './neighbours';
import { offTheBoard } from './off-board-findings';
import { indexPeriods } from './periods';
import { worstFirst } from './queue';
import { outsideAllScopes, weakenedTests } from './recorded/part-findings';
import { deedsOf, type RecordedWork } from './recorded/recorded-work';
import { undoneChanges } from './recorded/undone-findings';
import { sharedFiles } from './shared-files';
import { byTask } from './task-evidence';
import { findTaskFindings } from './task-findings';
import { followGit, isOwnLoss, type Loss } from './uncommitted';
import { insideOtherScopes, intrusion, likelyTaskIds, outsideScope, type WriteCase } from './write-findings';

export interface FindingSources extends Omit<WriteCase, 'foreignTasksAt'> {
  tasks: readonly AuditedTask[];
  evidence: Evidence;
  recorded?: RecordedWork;
  neighbourhood: Neighbourhood;
  /** Whether this Team was at work at a time. */
  wasAtWork: (time: number) => boolean;
  /** The members that a connected dsh says are in a turn. */
  runningIds: ReadonlySet<string>;
}

export function findFindings(sources: FindingSources, memo: Memo<Finding[]>): Finding[] {
  const { tasks, evidence, recorded, neighbourhood, wasAtWork, runningIds, past, workspace, nameOf } =
    sources;
  const audit = { ...sources, foreignTasksAt: neighbourhood.tasksAt };
  // Of a pattern with no folder, all that is known is that it changed something.
  const isPlaced = ({ how, path }: Change): boolean => how !== 'pattern' || path !== '';
  const deeds = deedsOf(evidence.changes, recorded);
  const foreignGit = neighbourhood.git.filter(({ time }) => wasAtWork(time));
  const foreignIds = new Set(foreignGit.map(({ actorId }) => actorId));
  const { losses: inferred, asides } = followGit(workspace, deeds.all, [...evidence.git, ...foreignGit]);
  const losses = inferred.map((loss) => confirmed(loss, recorded));
  // A discard has a finding of its own, which says more than one about scopes would.
  const keyOf = ({ log, seq }: Citation, path: string): string => `${log} ${seq} ${path}`;
  const discarded = new Set(
    losses.flatMap(({ by, lost, isConfirmed }) =>
      isConfirmed
        ? lost.flatMap((change) => (isOwnLoss(by, change) ? [] : keyOf(by.source, change.path)))
        : [],
    ),
  );
  const isDiscard = ({ source, path }: Change): boolean =>
    discarded.size > 0 && discarded.has(keyOf(source, path));
  const placed = deeds.net.filter((change) => isPlaced(change) && !isDiscard(change));
  const changes = [...deeds.net, ...deeds.possible, ...losses.flatMap(ownUndoing)].sort(
    (a, b) => a.time - b.time,
  );
  const changesOf = byTask(changes, (change) => likelyTaskIds(audit, change));
  // A run while the work is stashed asks whether the code was broken before, and says nothing of the work.
  const asidesAt = indexPeriods(asides.map((aside) => ({ aside, from: aside.from.time, to: aside.to.time })));
  const isOfTheWork = (check: CheckDeed): boolean =>
    !asidesAt(check.time).some(
      ({ aside: { from, to } }) =>
        from.holderId === check.holderId && isAfter(check, from) && isAfter(to, check),
    );
  const [commandsOf, checksOf] = [byTask(evidence.commands), byTask(evidence.checks.filter(isOfTheWork))];

  const findings = [
    ...groupFindings([
      ...placed.flatMap((change) => [...outsideScope(audit, change), ...insideOtherScopes(audit, change)]),
      ...offTheBoard(audit, placed),
      ...(recorded
        ? [...outsideAllScopes(audit, recorded), ...undoneChanges(audit, recorded, isDiscard)]
        : []),
      ...neighbourhood.changes.flatMap((change) => (wasAtWork(change.time) ? intrusion(audit, change) : [])),
    ]),
    ...sharedFiles(audit, placed),
    ...(recorded ? weakenedTests(tasks, recorded, checksOf) : []),
    ...discardedWork(losses, nameOf, (id) => !foreignIds.has(id)),
    ...unreadFindings(
      evidence.unread.filter(({ isOpen, actorId }) => !isOpen || !runningIds.has(actorId)),
      nameOf,
    ),
    ...tasks.flatMap((task) =>
      findTaskFindings(
        {
          task,
          past,
          nameOf,
          changes: changesOf(task.id),
          commands: commandsOf(task.id),
          blindWriters: commandsOf(task.id).filter(
            ({ mayWrite, background, source }) =>
              mayWrite && (background || !recorded?.recording.wholeRecordOf(source)),
          ),
          checks: checksOf(task.id),
        },
        memo,
      ),
    ),
  ];
  return worstFirst(findings);
}

/** A command that was recorded has thrown away only what really changed while it ran. */
function confirmed({ by, lost }: Loss, recorded?: RecordedWork): Loss {
  const recording = recorded?.recording;
  if (!recording?.wholeRecordOf(by.source)) return { by, lost };
  return {
    by,
    lost: lost.filter((change) => recording.timesChangedDuring(by.source, change) > 0),
    isConfirmed: true,
  };
}

/** An undoing stays the same object from one audit to the next, as every deed does. */
const undoings = new WeakMap<GitDeed, { undone: Change; undoing: Change }>();

/** To throw one's own writes away changes the files as much as to make them did. */
function ownUndoing({ by, lost }: Loss): Change[] {
  const { actorId, time, source, step, taskIds } = by;
  const undone = lost.findLast((change) => isOwnLoss(by, change));
  if (!undone) return [];
  const known = undoings.get(by);
  const undoing =
    known?.undone === undone ? known.undoing : { ...undone, actorId, time, source, step, taskIds };
  undoings.set(by, { undone, undoing });
  return [undoing];
}
