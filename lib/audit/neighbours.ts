/** What the workspace's other sessions did while this Team was at work, and what they had claimed. */
import { once, sortedLastIndex } from 'remeda';
import type { TaskRecord } from '@/lib/session/events';
import type { TaskRevision } from '@/lib/session/fold';
import type { Change, GitDeed, SweepDeed } from './deeds';
import type { EvidenceGatherer } from './evidence';
import { standingOf, translateScopes } from './folders';
import { timesIn, type Ledger } from './ledger';
import type { AuditedFinding } from './model';
import { Past } from './past';
import { indexPeriods } from './periods';
import { worstFirst } from './queue';
import { isInWorkspace, Workspace } from './workspace';

/** A root session in the same workspace, or in a folder inside or above it, with its subagents. */
export interface Neighbour {
  cwd: string | null;
  ledgers: ReadonlyMap<string, Ledger>;
  /** The revisions of each of its tasks. */
  tasks: readonly (readonly TaskRevision[])[];
}

export interface Neighbourhood {
  /** The logs whose calls may have changed the workspace. */
  ledgers: Ledger[];
  changes: Change[];
  sweeps: SweepDeed[];
  git: GitDeed[];
  /** When they last changed a file, or 0. */
  changedAt: number;
  /** With their scopes relative to our workspace. */
  tasksAt: (time: number) => TaskRecord[];
}

/** What an audit owed to other sessions' logs. A bundle holds none of those, and carries this instead. */
export interface Carried {
  findings: AuditedFinding[];
  /** The findings that are raised only without those logs. */
  clearedIds: string[];
  /** For an acceptance, the files that have overtaken it. */
  changedSince: Record<string, string[]>;
  /** The time of the latest evidence, which can be another session's. */
  asOf?: number;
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
  const visitors = neighbours.filter((neighbour) => standingOf(cwd, neighbour.cwd) !== 'same');
  const visitorIds = new Set(visitors.flatMap(({ ledgers }) => [...ledgers.keys()]));
  const ledgers = new Map(
    neighbours
      .flatMap((neighbour) => [...neighbour.ledgers])
      .map(([id, ledger]) => [id, visitorIds.has(id) ? withoutRoots(ledger) : ledger]),
  );
  const past = new Past([], [], false);
  const gathered = gatherer.gather({
    workspace: new Workspace(cwd),
    past,
    ledgers,
    roots: [],
  });
  const changes = gathered.changes.filter((change) => !visitorIds.has(change.actorId) || isInOurTree(change));
  // A sweep of everything, from another folder, may have been in another repository.
  const sweeps = gathered.sweeps.filter(
    (sweep) => !visitorIds.has(sweep.actorId) || isInOurTree({ ...sweep, how: 'pattern' }),
  );
  const git = gathered.git.flatMap((deed) => (visitorIds.has(deed.actorId) ? narrowed(deed) : deed));
  // A session above that changed nothing here would put in doubt whatever was recorded while it ran a command.
  const writerIds = new Set(changes.map(({ actorId }) => actorId));
  const strangerIds = new Set(
    visitors
      .filter((visitor) => standingOf(cwd, visitor.cwd) === 'above')
      .map((visitor) => [...visitor.ledgers.keys()])
      .flatMap((ids) => (ids.some((id) => writerIds.has(id)) ? [] : ids)),
  );
  const runningAt = indexPeriods(
    neighbours.flatMap(({ tasks, ledgers: own, cwd: theirs }) => {
      const isAtWork = atWork(own, tasks.flat(), stoppedAfterMs);
      return tasks.flatMap((revisions) =>
        revisions.flatMap(({ task, time }, index) => {
          if (task.status !== 'in_progress') return [];
          const writeScopes = translateScopes(task.writeScopes, theirs, cwd);
          return { task: { ...task, writeScopes }, isAtWork, from: time, to: revisions[index + 1]?.time };
        }),
      );
    }),
  );
  return {
    ledgers: [...ledgers.values()].filter(({ header }) => !strangerIds.has(header.id)),
    changes,
    sweeps,
    git,
    changedAt: Math.max(...[changes, sweeps, git].map((deeds) => deeds.at(-1)?.time ?? 0)),
    tasksAt: (time) => runningAt(time).flatMap(({ task, isAtWork }) => (isAtWork(time) ? task : [])),
  };
}

/** A root that a session from another folder moves to does not stand for ours. */
function withoutRoots(ledger: Ledger): Ledger {
  if (ledger.calls.every(({ root }) => root === undefined)) return ledger;
  return { ...ledger, calls: ledger.calls.map((kept) => ({ ...kept, root: undefined })) };
}

/** A pattern with no folder is put at our root, for want of a better place. */
function isInOurTree({ path, worktree, how }: Pick<Change, 'path' | 'worktree' | 'how'>): boolean {
  return isInWorkspace(path) && worktree === undefined && (how !== 'pattern' || path !== '');
}

/** Another folder may be in another repository, so git is sure to reach only the files under where it was run. */
function narrowed(deed: GitDeed): GitDeed[] {
  if (!isInWorkspace(deed.folder) || deed.worktree !== undefined) return [];
  return [{ ...deed, paths: deed.paths.map((path) => path || deed.folder) }];
}
