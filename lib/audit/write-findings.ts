/** Findings about where files were written. Repeated writes to one file make one finding. */
import { resolve } from 'pathe';
import { groupBy, intersection, unique } from 'remeda';
import { worded, type Worded } from '@/lib/i18n/translate';
import type { TaskRevision } from '@/lib/team/fold';
import type { DatedTask } from '@/lib/team/model';
import { claims, instantOf } from './evidence';
import type { Finding, FindingKind, Severity, Write } from './model';
import type { Past } from './past';
import { isInWorkspace } from './workspace';

export interface WriteCase {
  leadId: string;
  cwd: string | null;
  past: Past;
  writes: readonly Write[];
  shellWrites: readonly Write[];
  /** The revisions of each task of the other Teams in this workspace. */
  foreignTasks: readonly (readonly TaskRevision[])[];
  /** What the workspace's other sessions last wrote to each file. */
  foreignWrites: readonly ForeignWrite[];
  nameOf: (memberId: string) => string;
}

export type ForeignWrite = Pick<Write, 'path' | 'time' | 'source'>;

const TEMPORARY = /^(?:\/private)?\/(?:tmp|var\/(?:tmp|folders))\/|\/AppData\/Local\/Temp\//;
/** A file such as a manifest is written by most tasks, so only the start and the end of its order are given. */
const ORDER_ENDS = 4;

export function findWriteFindings(audit: WriteCase): Finding[] {
  const { writes, shellWrites, past, nameOf } = audit;
  const writesTo = new Map(Object.entries(groupBy(writes, ({ path }) => `/${path}`)));
  const found = [
    ...writes.flatMap((write) => [
      ...outsideScope(audit, write),
      ...insideOtherScopes(audit, write),
      ...offTheBoard(audit, write, writesTo.get(`/${write.path}`) ?? []),
    ]),
    ...audit.foreignWrites.flatMap((write) => intrusion(past, write)),
    ...shellWrites
      .filter(({ inScope }) => inScope === false)
      .map((write) => {
        const values = { name: nameOf(write.actorId), path: write.path, tasks: write.taskIds };
        const words = worded(
          'A command of {name} seems to write {path}, outside the scopes of {tasks} at the time',
          values,
        );
        return about(write, 'shell-write-outside-scope', 'info', words);
      }),
  ];
  const merged = Object.values(groupBy(found, ({ severity, message }) => `${severity} ${message}`)).map(
    (same) => ({
      ...same[0],
      time: same.at(-1)?.time ?? 0,
      sources: same.flatMap(({ sources }) => sources),
    }),
  );
  return [...merged, ...[...writesTo.values()].flatMap((ofFile) => sharedFile(past, ofFile))];
}

function about(
  write: Write,
  kind: FindingKind,
  severity: Severity,
  words: Worded,
  taskIds = write.taskIds,
): Finding {
  return { kind, severity, ...words, taskIds, time: write.time, path: write.path, sources: [write.source] };
}

/** Of the tasks that the writer held, those that declare the file, or else all of them. */
export function likelyTaskIds(past: Past, write: Write): string[] {
  if (write.taskIds.length < 2 || !write.inScope) return write.taskIds;
  return past
    .heldAt(write.holderId, instantOf(write))
    .flatMap((task) => (claims(task, write.path) ? task.id : []));
}

function outsideScope({ past, cwd, nameOf }: WriteCase, write: Write): Finding[] {
  if (write.inScope !== false) return [];
  const held = past.heldAt(write.holderId, instantOf(write));
  const tasks = held.flatMap(({ id, writeScopes }) => (writeScopes.length > 0 ? id : []));
  const inWorkspace = isInWorkspace(write.path);
  const path = inWorkspace ? write.path : resolve(cwd ?? '/', write.path);
  const values = { name: nameOf(write.actorId), path, tasks };
  const words = inWorkspace
    ? worded('{name} wrote {path}, outside the scopes of {tasks} at the time', values)
    : worded('{name} wrote {path}, outside the workspace and the scopes of {tasks}', values);
  // The write may have been for a task that declares no scope, and so has nothing to be outside of.
  return [
    about(
      write,
      'write-outside-scope',
      tasks.length < held.length || (!inWorkspace && TEMPORARY.test(path)) ? 'info' : 'warning',
      words,
      tasks,
    ),
  ];
}

/** The tasks that were in progress at a write, with its file in their scopes. */
function runningOver(past: Past, write: ForeignWrite): DatedTask[] {
  const holdings = past.holdings.filter(({ from, to = Infinity }) => from <= write.time && write.time <= to);
  return unique(holdings.map(({ taskId }) => taskId))
    .flatMap((taskId) => past.taskAt(taskId, instantOf(write)) ?? [])
    .filter((task) => task.status === 'in_progress' && claims(task, write.path));
}

function intrusion(past: Past, write: ForeignWrite): Finding[] {
  const { path, time, source } = write;
  const taskIds = runningOver(past, write).map(({ id }) => id);
  if (taskIds.length === 0) return [];
  const words = worded(
    'Another session in this workspace wrote {path}, inside the scopes of the running {tasks}',
    { path, tasks: taskIds },
  );
  return [
    { kind: 'write-in-other-scope', severity: 'warning', ...words, taskIds, time, path, sources: [source] },
  ];
}

function insideOtherScopes({ past, foreignTasks, nameOf }: WriteCase, write: Write): Finding[] {
  const { path, time, holderId } = write;
  const ours = runningOver(past, write).flatMap(({ id, ownerId }) => (ownerId === holderId ? [] : id));
  const theirs = foreignTasks
    .flatMap((revisions) => revisions.findLast((revision) => revision.time <= time)?.task ?? [])
    .filter((task) => task.status === 'in_progress' && claims(task, path));

  const values = { name: nameOf(write.actorId), path };
  // With no claim of its own on the file, the writer was on someone else's ground.
  const severity = write.inScope === false ? 'error' : 'warning';
  const findings: Finding[] = [];
  if (ours.length > 0) {
    const words = worded('{name} wrote {path}, inside the scopes of the running {tasks}', {
      ...values,
      tasks: ours,
    });
    findings.push(about(write, 'write-in-other-scope', severity, words, [...write.taskIds, ...ours]));
  }
  if (theirs.length > 0) {
    const words = worded(
      '{name} wrote {path}, inside the scopes of a running task of another Team in this workspace',
      values,
    );
    findings.push(about(write, 'write-in-other-scope', severity, words));
  }
  return findings;
}

/** A write that no running task of the writer's accounts for. */
function offTheBoard({ past, leadId, nameOf }: WriteCase, write: Write, ofFile: readonly Write[]): Finding[] {
  const { path, time, taskIds, holderId, inScope } = write;
  if (taskIds.length > 0 && inScope !== false) return [];
  const values = { name: nameOf(write.actorId), path };
  const wroteIt = (id: string): boolean =>
    ofFile.some((other) => other.time <= time && other.taskIds.includes(id));
  const tasks = past
    .completedAt(holderId, instantOf(write))
    // A file that is outside the scopes of one task after another is a finding of that kind, and not of this.
    .filter((task) => claims(task, path) || (taskIds.length === 0 && wroteIt(task.id)))
    .map(({ id }) => id);
  if (tasks.length > 0) {
    const words = worded('{name} wrote {path} after {tasks} had been completed', { ...values, tasks });
    return [about(write, 'write-after-completion', 'warning', words, tasks)];
  }
  if (taskIds.length > 0) return [];
  // A Lead plans and ties up loose ends without a task. A teammate's work belongs on the board.
  const severity = holderId === leadId ? 'info' : 'warning';
  return [
    about(write, 'write-without-task', severity, worded('{name} wrote {path} while holding no task', values)),
  ];
}

function sharedFile(past: Past, ofFile: readonly Write[]): Finding[] {
  const turns: { write: Write; taskIds: string[] }[] = [];
  for (const write of ofFile) {
    const taskIds = likelyTaskIds(past, write);
    const continues = intersection(taskIds, turns.at(-1)?.taskIds ?? []).length > 0;
    if (taskIds.length > 0 && !continues) turns.push({ write, taskIds });
  }
  const last = turns.at(-1)?.write;
  if (turns.length < 2 || !last) return [];

  // One after the other is how work builds up. While the earlier task still runs, it can undo that task's work.
  const atOnce = turns.slice(1).some(({ write }, index) =>
    turns[index]?.taskIds.some((id) => {
      const earlier = past.taskAt(id, instantOf(write));
      return earlier?.status === 'in_progress' && earlier.ownerId !== write.holderId;
    }),
  );
  const order = turns.map(({ taskIds }) => taskIds.join('+'));
  if (order.length > 2 * ORDER_ENDS + 1) order.splice(ORDER_ENDS, order.length - 2 * ORDER_ENDS, '…');
  const values = { path: last.path, order: order.join(' → ') };
  const words = atOnce
    ? worded('{path} was written for tasks that were running at once, in this order: {order}', values)
    : worded('{path} was written for one task after another: {order}', values);
  const taskIds = unique(turns.flatMap((turn) => turn.taskIds));
  const sources = turns.map(({ write }) => write.source);
  return [{ ...about(last, 'shared-file', atOnce ? 'warning' : 'info', words, taskIds), sources }];
}
