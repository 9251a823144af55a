/** Small questions about members, answered the same way everywhere. */
import { t } from '@/lib/i18n/translate';
import type { TaskRecord } from '@/lib/session/events';
import type { DatedTask, Member, TeamRecord } from './model';

const SHORT_ID_LENGTH = 8;

export type Named = Pick<Member, 'id' | 'name' | 'label'>;

export function memberName(member: Named): string {
  return member.name ?? member.label ?? member.id.slice(0, SHORT_ID_LENGTH);
}

export function nameOf(members: readonly Named[], id: string): string {
  const member = members.find((candidate) => candidate.id === id);
  return member ? memberName(member) : id.replace(/^session-/, '').slice(0, SHORT_ID_LENGTH);
}

export function ownerOf(members: readonly Named[], task: TaskRecord): string | undefined {
  return task.ownerId === undefined ? undefined : (task.ownerName ?? nameOf(members, task.ownerId));
}

export function tasksHeldBy<T extends TaskRecord>(tasks: readonly T[], memberId: string): T[] {
  return tasks.filter((task) => task.status === 'in_progress' && task.ownerId === memberId);
}

/** Why a member cannot be expected to go on: it never started, or its last turn ended in an error. */
export function failureOf(member: Member): string | undefined {
  if (member.status === 'failed') return member.error ?? t('it could not be started');
  if (member.status === 'running' || member.lastTurn?.outcome !== 'error') return undefined;
  return member.lastTurn.error ?? t('its last turn ended in an error');
}

/** Fewer are an agent's ordinary second tries. */
const LOOP_FROM = 6;
const RETRIES_FROM = 4;

export function isLooping(member: Member): boolean {
  return !isStopped(member) && (member.repeating?.count ?? 0) >= LOOP_FROM;
}

export function isRetrying(member: Member): boolean {
  return !isStopped(member) && (member.retrying?.count ?? 0) >= RETRIES_FROM;
}

/** Whether work that it is given can be expected to get done. */
export function isAble(member: Member): boolean {
  return member.assignable && failureOf(member) === undefined && !isLooping(member) && !isRetrying(member);
}

/** It can do nothing until a person answers. */
export function isWaiting(member: Member): boolean {
  return member.waiting !== undefined && !member.waiting.isOverdue && !isStopped(member);
}

export function isWorking(member: Member): boolean {
  return member.status === 'running' && !isWaiting(member);
}

/** Known not to be in a turn: the bridge says so, or without it, its log ends with the end of one. */
export function isStopped({ status, lastTurn }: Member): boolean {
  if (status === 'unknown') return lastTurn !== undefined && lastTurn.outcome !== 'open';
  return status !== 'running' && status !== 'provisioning';
}

export function isFree(member: Member, { members, tasks }: TeamRecord): boolean {
  return (
    member.role === 'teammate' &&
    isAble(member) &&
    isStopped(member) &&
    !subtreeOf(members, member).some(({ status }) => status === 'running') &&
    tasksHeldBy(tasks, member.id).length === 0
  );
}

/** Whether it has taken any step since it got the task. The log does not say what that step was for. */
export function hasStarted({ lastActedAt = 0 }: Member, task: DatedTask): boolean {
  return lastActedAt >= task.since;
}

/** A member and all its descendants. The list has each member straight before its own. */
export function subtreeOf(members: readonly Member[], member: Member): Member[] {
  const start = members.indexOf(member);
  const end = members.findIndex(({ depth }, index) => index > start && depth <= member.depth);
  return members.slice(start, end < 0 ? undefined : end);
}
