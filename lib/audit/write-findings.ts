/** Findings about files that were written outside a task's scopes, or inside another's. */
import { resolve } from 'pathe';
import { worded } from '@/lib/i18n/translate';
import type { TaskRecord } from '@/lib/session/events';
import { instantOf, type Change } from './deeds';
import type { Draft } from './grouping';
import type { FindingKind, Severity } from '@/lib/findings';
import type { Past } from './past';
import { isInWorkspace, type Workspace } from './workspace';

export interface WriteCase {
  leadId: string;
  workspace: Workspace;
  past: Past;
  /** The tasks that other Teams in this workspace had running at a time. */
  foreignTasksAt: (time: number) => TaskRecord[];
  nameOf: (memberId: string) => string;
}

type Words = Draft['words'];

const OUTSIDE: Record<'tool' | 'command' | 'recorded' | 'workspace', Words> = {
  recorded: (values) =>
    worded('A command of {name} changed {path}, outside the scopes of {tasks} at the time', values),
  tool: (values) => worded('{name} wrote {path}, outside the scopes of {tasks} at the time', values),
  command: (values) =>
    worded('A command of {name} seems to change {path}, outside the scopes of {tasks} at the time', values),
  workspace: (values) =>
    worded('{name} wrote {path}, outside the workspace and the scopes of {tasks}', values),
};
const INSIDE: Record<'tool' | 'command' | 'recorded' | 'foreign' | 'intruder', Words> = {
  recorded: (values) =>
    worded('A command of {name} changed {path}, inside the scopes of the running {tasks}', values),
  tool: (values) => worded('{name} wrote {path}, inside the scopes of the running {tasks}', values),
  command: (values) =>
    worded('A command of {name} seems to change {path}, inside the scopes of the running {tasks}', values),
  foreign: ({ name, path }) =>
    worded('{name} wrote {path}, inside the scopes of a running task of another Team in this workspace', {
      name,
      path,
    }),
  intruder: ({ path, tasks }) =>
    worded('Another session in this workspace wrote {path}, inside the scopes of the running {tasks}', {
      path,
      tasks,
    }),
};

export function draftAbout(
  { workspace, nameOf }: Pick<WriteCase, 'workspace' | 'nameOf'>,
  { actorId, path, how, isIncidental, taskIds, time, source, basis }: Change,
  kind: FindingKind,
  severity: Severity,
  words: Words,
  fields: Partial<Draft> = {},
): Draft {
  const whole = isInWorkspace(path) ? path || '.' : resolve(workspace.root ?? '/', path);
  return {
    kind,
    severity: isIncidental ? 'info' : severity,
    basis,
    words,
    name: nameOf(actorId),
    shown: [how === 'pattern' ? `${whole}/*` : whole],
    paths: [path],
    against: taskIds,
    affected: [],
    time,
    sources: [source],
    ...fields,
  };
}

/** A change is made anew if the board's past changes, so what was found for one still holds. */
const likelyIds = new WeakMap<Change, string[]>();

/** Of the tasks that the writer held, those that declare the file, or else all of them. */
export function likelyTaskIds(
  { past, workspace }: Pick<WriteCase, 'past' | 'workspace'>,
  change: Change,
): string[] {
  if (change.taskIds.length < 2 || !change.inScope) return change.taskIds;
  const likely =
    likelyIds.get(change) ??
    past
      .heldAt(change.holderId, instantOf(change))
      .filter((task) => workspace.meets(task, change.path))
      .map(({ id }) => id);
  likelyIds.set(change, likely.length === change.taskIds.length ? change.taskIds : likely);
  return likely;
}

export function outsideScope(audit: WriteCase, change: Change): Draft[] {
  if (change.inScope !== false) return [];
  const held = audit.past.heldAt(change.holderId, instantOf(change));
  const against = held.flatMap(({ id, writeScopes }) => (writeScopes.length > 0 ? id : []));
  // The write may have been for a task that declares no scope, and so has nothing to be outside of.
  const severity = against.length < held.length ? 'info' : 'warning';
  if (change.how !== 'tool') {
    const words = change.basis === 'recorder' ? OUTSIDE.recorded : OUTSIDE.command;
    return [draftAbout(audit, change, 'shell-write-outside-scope', severity, words, { against })];
  }
  const words = isInWorkspace(change.path) ? OUTSIDE.tool : OUTSIDE.workspace;
  return [draftAbout(audit, change, 'write-outside-scope', severity, words, { against })];
}

/** To remove a folder is to change every scope in it. */
function reaches(workspace: Workspace, task: TaskRecord, { path, how }: Change): boolean {
  return how === 'removal' ? workspace.meets(task, path) : workspace.claims(task, path);
}

export function insideOtherScopes(audit: WriteCase, change: Change): Draft[] {
  const { past, workspace } = audit;
  const seenAs = change.how === 'tool' ? 'tool' : change.basis === 'recorder' ? 'recorded' : 'command';
  const affected = past
    .runningAt(instantOf(change))
    .filter((task) => task.ownerId !== change.holderId && reaches(workspace, task, change))
    .map(({ id }) => id);
  const isInTheirs = audit.foreignTasksAt(change.time).some((task) => reaches(workspace, task, change));
  // With no claim of its own on the file, the writer was on someone else's ground. A command's text proves less.
  const severity = change.inScope === false && seenAs !== 'command' ? 'error' : 'warning';
  const draft = (words: Words, fields?: Partial<Draft>): Draft =>
    draftAbout(audit, change, 'write-in-other-scope', severity, words, fields);
  return [
    ...(affected.length > 0 ? [draft(INSIDE[seenAs], { affected })] : []),
    ...(isInTheirs ? [draft(INSIDE.foreign)] : []),
  ];
}

/** Another session's write into a running task. */
export function intrusion(audit: WriteCase, change: Change): Draft[] {
  const affected = audit.past
    .runningAt(instantOf(change))
    .flatMap((task) => (reaches(audit.workspace, task, change) ? task.id : []));
  if (affected.length === 0) return [];
  return [
    draftAbout(audit, change, 'write-in-other-scope', 'warning', INSIDE.intruder, { name: '', affected }),
  ];
}
