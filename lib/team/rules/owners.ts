/** Owners that do not get on with their tasks. Each has one item for one cause, however many tasks it holds. */
import { groupBy } from 'remeda';
import { joinSentences } from '@/lib/i18n/format';
import { t } from '@/lib/i18n/translate';
import { describeCutOff, describeFailure, describeRepeats } from '@/lib/team/causes';
import {
  failureOf,
  hasStarted,
  isLooping,
  isRetrying,
  isStopped,
  isWaiting,
  memberName,
  ownerOf,
  subtreeOf,
} from '@/lib/team/members';
import type { Fix, Member, Task } from '@/lib/team/model';
import { endOf } from '@/lib/shorten';
import { hasLasted, type Finding, type Situation } from './rule';

type Stall = Omit<Finding, 'taskIds' | 'memberId'>;

interface Holding {
  owner: Member;
  tasks: [Task, ...Task[]];
  /** For the sentence of an item. */
  values: { name: string; tasks: string[] };
  /** When it got the first of them. */
  since: number;
}

/** A question comes last, and the row has two lines. */
const QUOTED_LENGTH = 160;

export function stalledOwners(team: Situation): Finding[] {
  const running = team.tasks.filter(({ status }) => status === 'in_progress');
  return Object.values(groupBy(running, ({ ownerId }) => `/${ownerId}`)).flatMap((tasks): Finding[] => {
    const memberId = tasks[0].ownerId ?? '';
    const taskIds = tasks.map(({ id }) => id);
    const owner = team.members.find(({ id }) => id === memberId);
    const values = {
      name: owner ? memberName(owner) : (ownerOf(team.members, tasks[0]) ?? ''),
      tasks: taskIds,
    };
    const since = Math.min(...tasks.map((task) => task.since));
    const holding = owner && { owner, tasks, values, since };
    const stall = hasLeft(team, owner)
      ? goneOwner(values, since, memberId)
      : holding && (failedOwner(holding) ?? spinningOwner(team, holding) ?? silentOwner(team, holding));
    return stall ? [{ ...stall, taskIds, memberId }] : [];
  });
}

/** A log that is missing or cut short may hide a member, so only a complete roster shows that one has left. */
function hasLeft({ warnings }: Situation, owner?: Member): boolean {
  if (!owner) return warnings.length === 0;
  return !owner.assignable && owner.role === 'subagent' && owner.lastActivityAt !== undefined;
}

function goneOwner(values: Holding['values'], since: number, memberId: string): Stall {
  return {
    kind: 'owner-gone',
    message: t('{name} is no longer a teammate, and holds {tasks}', values),
    evidence: t('dsh keeps a task with its owner even then, so nobody else can claim it.'),
    since,
    fix: { kind: 'hand-over', memberId },
  };
}

function failedOwner({ owner, values, since }: Holding): Stall | undefined {
  const failure = failureOf(owner);
  if (failure === undefined) return undefined;
  const handOver: Fix = { kind: 'hand-over', memberId: owner.id };
  // One that never started cannot be woken, and one whose context is full would fail the same way.
  const canRetry = owner.assignable && owner.lastTurn?.code !== 'CONTEXT_WINDOW_EXCEEDED';
  return {
    kind: 'owner-failed',
    message: t('{name} has failed while holding {tasks}', values),
    evidence: describeFailure(failure, owner.lastTurn?.code),
    since: Math.max(owner.lastTurn?.time ?? 0, since),
    ...(canRetry ? { fix: { kind: 'retry', memberId: owner.id }, otherFix: handOver } : { fix: handOver }),
  };
}

/** It is in a turn and logs plenty, so it looks busy. Its own subagents count, for it waits for them. */
function spinningOwner({ members }: Situation, { owner, values }: Holding): Stall | undefined {
  const crew =
    owner.role === 'lead'
      ? [owner]
      : subtreeOf(members, owner).filter((member) => member === owner || !member.assignable);
  const memberId = owner.id;
  const otherFix: Fix = { kind: 'hand-over', memberId };
  const repeating = crew.find(isLooping)?.repeating;
  if (repeating) {
    const message = t('{name} keeps repeating a failing call on {tasks}', values);
    const fix: Fix = { kind: 'message', memberId };
    return {
      kind: 'owner-looping',
      message,
      evidence: describeRepeats(repeating),
      since: repeating.since,
      fix,
      otherFix,
    };
  }
  const { count = 0, since, error = '', code } = crew.find(isRetrying)?.retrying ?? {};
  if (since === undefined) return undefined;
  return {
    kind: 'owner-retrying',
    message: t('{name} is only retrying its provider on {tasks}', values),
    evidence: joinSentences(
      t('{count} requests in a row have failed.', { count }),
      describeFailure(error, code),
    ),
    since,
    fix: otherFix,
    otherFix: { kind: 'interrupt', memberId },
  };
}

function silentOwner(team: Situation, holding: Holding): Stall | undefined {
  const { owner, tasks, values } = holding;
  // Without its log there is nothing to go by.
  if (owner.lastActivityAt === undefined || isWaiting(owner)) return undefined;
  const memberId = owner.id;
  const handOver: Fix = { kind: 'hand-over', memberId };
  const isUnderWay = tasks.some((task) => hasStarted(owner, task));
  // An owner who has started, and whose own subagents are at work, is waiting for them, which is no stall.
  const crew = isUnderWay ? subtreeOf(team.members, owner) : [owner];
  const since = Math.max(holding.since, ...crew.map(({ lastActivityAt = 0 }) => lastActivityAt));

  const atWork = crew.filter((member) => member.lastActivityAt !== undefined && !isStopped(member));
  if (atWork.length > 0) {
    // A Lead that waits for its teammates is not the one that is quiet.
    const isOwn =
      atWork.includes(owner) || (owner.role !== 'lead' && atWork.some(({ assignable }) => !assignable));
    if (!isOwn || !hasLasted(team, since, 'quiet')) return undefined;
    const message = t('{name} has gone quiet on {tasks}', values);
    const evidence = t('Its turn is open, but nothing has been logged. A long command looks the same.');
    return {
      kind: 'owner-quiet',
      message,
      evidence,
      since,
      fix: { kind: 'interrupt', memberId },
      otherFix: handOver,
    };
  }
  if (!hasLasted(team, since, 'stopped')) return undefined;
  const { lastTurn, lastWords } = owner;
  const cutOff = describeCutOff(owner);
  const wasCutOffSince =
    cutOff !== undefined && (lastTurn?.outcome === 'open' || (lastTurn?.time ?? 0) > holding.since);
  if (!isUnderWay && !wasCutOffSince) {
    return {
      kind: 'never-started',
      message: t('{name} was given {tasks} and has not started', values),
      evidence: t('It has taken no step since. dsh does not wake a new owner.'),
      since: holding.since,
      fix: { kind: 'tell', memberId, taskId: tasks[0].id },
      otherFix: handOver,
    };
  }
  return {
    kind: 'owner-stopped',
    message: t('{name} has stopped while holding {tasks}', values),
    evidence:
      cutOff ??
      (lastWords
        ? t('Its last words: “{words}”', { words: endOf(lastWords, QUOTED_LENGTH) })
        : t('Its turn has ended, and dsh does not release a task by itself.')),
    since,
    fix: { kind: lastWords ? 'reply' : 'continue', memberId },
    otherFix: handOver,
  };
}
