/** Findings about how a task was run and completed. */
import { intersection, isDeepEqual } from 'remeda';
import { phrase, worded, type Phrase, type Worded } from '@/lib/i18n/translate';
import { checksIn } from '@/lib/team/checks';
import { instantOf } from './evidence';
import type {
  Actor,
  AuditedTask,
  Command,
  Deed,
  Finding,
  FindingKind,
  Revision,
  Severity,
  Write,
} from './model';
import type { Past } from './past';
import { likelyTaskIds } from './write-findings';

export interface TaskCase {
  task: AuditedTask;
  past: Past;
  /** All oldest first, and of this task alone. */
  writes: readonly Write[];
  shellWrites: readonly Write[];
  commands: readonly Command[];
  nameOf: (memberId: string) => string;
}

export function findTaskFindings(audit: TaskCase): Finding[] {
  const { task, past } = audit;
  const revisions = past.revisionsOf.get(task.id) ?? [];
  const isNowCompleted = (revision: Revision, index: number): boolean =>
    revision.task.status === 'completed' && revisions[index - 1]?.task.status !== 'completed';
  // What was wrong with a completion is over once the task is reopened.
  const completion = task.status === 'completed' ? revisions.findLast(isNowCompleted) : undefined;
  return [
    ...revisions.flatMap((revision, index) => changedAfterClaim(audit, revisions[index - 1], revision)),
    ...reopenedBlockers(audit),
    ...(completion
      ? [...howCompleted(audit, completion), ...failedCheck(audit), ...missingWork(audit, completion)]
      : []),
  ];
}

function about(
  { taskId, time, source }: Pick<Revision, 'taskId' | 'time' | 'source'>,
  kind: FindingKind,
  severity: Severity,
  words: Worded,
): Finding {
  return { kind, severity, ...words, taskIds: [taskId], time, sources: [source] };
}

function who(actor: Actor, nameOf: TaskCase['nameOf']): string | Phrase {
  if (actor.kind === 'agent') return nameOf(actor.id);
  return actor.kind === 'operator' ? phrase('an operator') : phrase('someone unknown');
}

function changedAfterClaim(
  { nameOf }: TaskCase,
  previous: Revision | undefined,
  revision: Revision,
): Finding[] {
  const [before, after] = [previous?.task, revision.task];
  if (!before || before.status === 'pending') return [];
  const brief = before.subject !== after.subject || before.description !== after.description;
  const scopes = !isDeepEqual(before.writeScopes, after.writeScopes);
  if (!brief && !scopes) return [];
  const what = !scopes ? phrase('brief') : brief ? phrase('brief and write scopes') : phrase('write scopes');
  const values = { what, task: after.id, who: who(revision.actor, nameOf) };
  const words =
    before.status === 'completed'
      ? worded('The {what} of {task} changed after its completion, by {who}', values)
      : worded('The {what} of {task} changed after the claim, by {who}', values);
  return [about(revision, 'changed-after-claim', 'warning', words)];
}

/** A blocker that was reopened after work had been built on it, unless that work has been done again since. */
function reopenedBlockers({ task, past }: TaskCase): Finding[] {
  if (task.status === 'pending' || task.status === 'deleted') return [];
  const startedSeq = past.revisionsOf.get(task.id)?.findLast((revision) => revision.task.status === 'pending')
    ?.source.seq;
  return task.blockedBy.flatMap((blocker) => {
    const reopening = past.revisionsOf.get(blocker)?.findLast(({ action }) => action === 'reopen');
    if (!reopening || reopening.source.seq < (startedSeq ?? 0)) return [];
    const then = past.taskAt(task.id, instantOf(reopening));
    if (!then || then.status === 'pending' || !then.blockedBy.includes(blocker)) return [];
    const words = worded('{blocker} was reopened after {task} had been built on it', {
      blocker,
      task: task.id,
    });
    return { ...about(reopening, 'blocker-reopened', 'warning', words), taskIds: [task.id, blocker] };
  });
}

function howCompleted({ past, nameOf, task: { id: task } }: TaskCase, completion: Revision): Finding[] {
  const { actor, task: completed } = completion;
  const findings: Finding[] = [];
  if (actor.kind === 'operator' || (actor.kind === 'agent' && actor.id !== completed.ownerId)) {
    const values = { task, who: who(actor, nameOf), owner: nameOf(completed.ownerId ?? '') };
    const words = worded('{task} was completed by {who}, and not by its owner {owner}', values);
    findings.push(about(completion, 'completed-by-other', 'warning', words));
  }
  const blockers = completed.blockedBy.filter(
    (id) => past.taskAt(id, instantOf(completion))?.status !== 'completed',
  );
  if (blockers.length > 0) {
    const words = worded('{task} was completed while it still waited for {blockers}', { task, blockers });
    findings.push({
      ...about(completion, 'completed-while-blocked', 'error', words),
      taskIds: [task, ...blockers],
    });
  }
  return findings;
}

function failedCheck({ task: { id: task }, commands }: TaskCase): Finding[] {
  const runs = commands.filter(({ isCheck }) => isCheck);
  // A linter that passes does not make up for tests that failed.
  const kindsOf = ({ command }: Command): string[] => [...checksIn(command), command];
  const isRunAgain = (run: Command, index: number): boolean =>
    runs.slice(index + 1).some((later) => intersection(kindsOf(later), kindsOf(run)).length > 0);
  const failed = runs.findLast(
    (run, index) => run.exitCode !== 0 && run.exitCode !== undefined && !isRunAgain(run, index),
  );
  if (!failed) return [];

  const values = { task, command: firstLine(failed.command) };
  const where = { ...failed, taskId: task };
  if (failed !== runs.at(-1)) {
    const words = worded('A check of {task} failed, and was not run again: {command}', values);
    return [about(where, 'check-failed', 'warning', words)];
  }
  const words =
    typeof failed.exitCode === 'number'
      ? worded('The last check of {task} failed with exit code {code}: {command}', {
          ...values,
          code: failed.exitCode,
        })
      : worded('The last check of {task} did not finish: {command}', values);
  return [about(where, 'check-failed', 'error', words)];
}

/** No test covers these, so an unchecked one is worth a note and no more. */
const PROSE = /\.(?:md|markdown|rst|adoc)$/i;
const isAfter = (a: Deed, b: Deed): boolean =>
  a.actorId === b.actorId ? a.source.seq > b.source.seq : a.time >= b.time;

function missingWork(
  { task: audited, past, writes: all, shellWrites, commands, nameOf }: TaskCase,
  completion: Revision,
): Finding[] {
  const task = audited.id;
  // Without the logs, that nothing was seen says nothing, and the task must not look clean either.
  if (audited.unseenIds.length > 0) {
    const values = { task, names: audited.unseenIds.map(nameOf) };
    const words = worded(
      'The work on {task} cannot be checked: the log of {names} is missing or incomplete',
      values,
    );
    return [about(completion, 'work-unseen', 'warning', words)];
  }

  const writes = all.filter((write) => likelyTaskIds(past, write).includes(task));
  const findings: Finding[] = [];
  // What was done before the task was reopened has been judged not to be enough.
  if (![...writes, ...commands].some(({ time }) => time >= (completion.task.reopenedAt ?? 0))) {
    const words = worded('{task} was completed with no write or command observed', { task });
    findings.push(about(completion, 'no-observed-work', 'info', words));
  }
  const lastEnded = commands.findLast(({ isCheck, exitCode }) => isCheck && exitCode !== undefined);
  const isUnchecked = (write: Write): boolean => !lastEnded || isAfter(write, lastEnded);
  const lastCode = writes.findLast((write) => isUnchecked(write) && !PROSE.test(write.path));
  const last = lastCode ?? writes.findLast(isUnchecked) ?? shellWrites.findLast(isUnchecked);
  if (last) {
    const lastCheck = commands.findLast(({ isCheck }) => isCheck);
    const values = { task, path: last.path };
    const words =
      lastCheck && isAfter(lastCheck, last)
        ? worded('The check of {task} after the write to {path} has no logged result', values)
        : worded('No check ran for {task} after the write to {path}', values);
    const severity = lastCode ? 'warning' : 'info';
    findings.push({ ...about({ ...last, taskId: task }, 'no-check', severity, words), path: last.path });
  }
  return findings;
}

const QUOTED_LENGTH = 120;

function firstLine(command: string): string {
  const line = (command.split('\n')[0] ?? '').slice(0, QUOTED_LENGTH);
  return line === command ? line : `${line}…`;
}
