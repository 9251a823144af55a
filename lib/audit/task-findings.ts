/** Findings about how a task was run and completed. */
import { isDeepEqual, unique } from 'remeda';
import { phrase, worded, type Phrase, type Worded } from '@/lib/i18n/translate';
import { failedChecks, standingFailures, uncheckedWork } from './check-findings';
import { instantOf, type Change, type CheckDeed } from './deeds';
import type { Memo } from './memo';
import type { Actor, AuditedTask, Command, Finding, Revision } from './model';
import type { FindingKind, Severity } from '@/lib/findings';
import type { Past } from './past';

export interface TaskCase {
  task: AuditedTask;
  past: Past;
  /** All oldest first, and of this task alone. */
  changes: readonly Change[];
  checks: readonly CheckDeed[];
  commands: readonly Command[];
  /** The commands that may write files which they do not name, and that were not recorded. */
  blindWriters: readonly Command[];
  nameOf: (memberId: string) => string;
}

export function findTaskFindings(audit: TaskCase, memo: Memo<Finding[]>): Finding[] {
  const { task, past } = audit;
  const revisions = past.revisionsOf.get(task.id) ?? [];
  const isNowCompleted = (revision: Revision, index: number): boolean =>
    revision.task.status === 'completed' && revisions[index - 1]?.task.status !== 'completed';
  // What was wrong with a completion is over once the task is reopened.
  const completion = task.status === 'completed' ? revisions.findLast(isNowCompleted) : undefined;
  return [
    ...revisions.flatMap((revision, index) => changedAfterClaim(audit, revisions[index - 1], revision)),
    ...reopenedBlockers(audit),
    ...(completion ? [...howCompleted(audit, completion), ...aboutTheWork(audit, completion, memo)] : []),
  ];
}

/** These go through every deed of the task, and an audit that grows has mostly tasks that are done. */
function aboutTheWork(audit: TaskCase, completion: Revision, memo: Memo<Finding[]>): Finding[] {
  const { task, changes, checks, commands, blindWriters, nameOf } = audit;
  const facts = [
    completion.source.seq,
    completion.time,
    completion.task.reopenedAt,
    ...task.unseenIds.map(nameOf),
  ];
  return memo.get(task.id, [facts, changes, checks, commands, blindWriters], () => {
    const failures = standingFailures(checks);
    return [
      ...failedChecks(task.id, checks, failures),
      ...missingWork(audit, completion, failures),
      ...unlistedWrites(audit),
    ];
  });
}

function about(
  { taskId, time, source }: Pick<Revision, 'taskId' | 'time' | 'source'>,
  kind: FindingKind,
  severity: Severity,
  words: Worded,
): Finding {
  return { kind, severity, basis: 'logs', ...words, taskIds: [taskId], time, sources: [source] };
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

function missingWork(
  { task: audited, changes, checks, commands, nameOf }: TaskCase,
  completion: Revision,
  failures: CheckDeed[],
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

  // What was done before the task was reopened has been judged not to be enough.
  const hasWork = [...changes, ...commands].some(({ time }) => time >= (completion.task.reopenedAt ?? 0));
  const words = worded('{task} was completed with no write or command observed', { task });
  return [
    ...(hasWork ? [] : [about(completion, 'no-observed-work', 'info', words)]),
    ...uncheckedWork(task, changes, checks, failures),
  ];
}

function unlistedWrites({ task: { id: task }, blindWriters: writers }: TaskCase): Finding[] {
  const last = writers.at(-1);
  if (!last) return [];
  const programs = unique(writers.flatMap(({ mayWrite = [] }) => mayWrite));
  const words = worded('Commands of {task} may have written files that are not listed: {programs}', {
    task,
    programs,
  });
  return [
    {
      ...about({ ...last, taskId: task }, 'writes-unlisted', 'info', words),
      sources: writers.map(({ source }) => source),
    },
  ];
}
