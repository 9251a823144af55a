/** What the workspace's other sessions did while this Team was at work, and what they had claimed. */
import { once, sortedLastIndex } from 'remeda';
import type { TaskRecord } from '@/lib/session/events';
import type { TaskRevision } from '@/lib/session/fold';
import type { Change, GitDeed } from './deeds';
import type { EvidenceGatherer } from './evidence';
import { timesIn, type Ledger } from './ledger';
import type { AuditedFinding } from './model';
import { Past } from './past';
import { indexPeriods } from './periods';
import { worstFirst } from './queue';
import { Workspace } from './workspace';

/** A root session in the same workspace, with its subagents. */
export interface Neighbour {
  ledgers: ReadonlyMap<string, Ledger>;
  /** The revisions of each of its tasks. */
  tasks: readonly (readonly TaskRevision[])[];
}

export interface Neighbourhood {
  changes: Change[];
  git: GitDeed[];
  tasksAt: (time: number) => TaskRecord[];
}

/** What an audit owed to other sessions' logs. A bundle holds none of those, and carries this instead. */
export interface Carried {
  findings: AuditedFinding[];
  /** The findings that are raised only without those logs. */
  clearedIds: string[];
  /** For an acceptance, the files that have overtaken it. */
  changedSince: Record<string, string[]>;
}

export function withCarried(findings: AuditedFinding[], carried?: Carried): AuditedFinding[] {
  if (!carried) return findings;
  const cleared = new Set(carried.clearedIds);
  return worstFirst([...findings.filter(({ id }) => !cleared.has(id)), ...carried.findings]);
}

/** dsh never releases a task by itself, so one that a Team left running claims nothing once the Team has stopped. */
export function atWork(
  ledgers: Neighbour['ledgers'],
  revisions: readonly { time: number }[],
  stoppedAfterMs: number,
): (time: number) => boolean {
  const times = once(() =>
    timesIn(
      ledgers.values(),
      revisions.map(({ time }) => time),
    ),
  );
  return (time) => time - (times()[sortedLastIndex(times(), time) - 1] ?? -Infinity) < stoppedAfterMs;
}

export function neighbourhoodOf(
  neighbours: readonly Neighbour[],
  cwd: string | null,
  stoppedAfterMs: number,
  gatherer: EvidenceGatherer,
): Neighbourhood {
  const ledgers = new Map(neighbours.flatMap((neighbour) => [...neighbour.ledgers]));
  const past = new Past([], [], false);
  const { changes, git } = gatherer.gather({
    workspace: new Workspace(cwd),
    past,
    ledgers,
    roots: [],
  });
  const runningAt = indexPeriods(
    neighbours.flatMap(({ tasks, ledgers: own }) => {
      const isAtWork = atWork(own, tasks.flat(), stoppedAfterMs);
      return tasks.flatMap((revisions) =>
        revisions.flatMap(({ task, time }, index) =>
          task.status === 'in_progress' ? { task, isAtWork, from: time, to: revisions[index + 1]?.time } : [],
        ),
      );
    }),
  );
  return {
    changes,
    git,
    tasksAt: (time) => runningAt(time).flatMap(({ task, isAtWork }) => (isAtWork(time) ? task : [])),
  };
}
