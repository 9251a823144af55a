/** Small questions about members, answered the same way everywhere. */
import type { TaskRecord } from './events';
import type { Member } from './model';

const SHORT_ID_LENGTH = 8;

export function memberName(member: Member): string {
  return member.name ?? member.label ?? member.id.slice(0, SHORT_ID_LENGTH);
}

export function nameOf(members: readonly Member[], id: string): string {
  const member = members.find((candidate) => candidate.id === id);
  return member ? memberName(member) : id.slice(0, SHORT_ID_LENGTH);
}

export function ownerOf(members: readonly Member[], task: TaskRecord): string | undefined {
  return task.ownerId === undefined ? undefined : (task.ownerName ?? nameOf(members, task.ownerId));
}

export function tasksHeldBy<T extends TaskRecord>(tasks: readonly T[], memberId: string): T[] {
  return tasks.filter((task) => task.status === 'in_progress' && task.ownerId === memberId);
}

/** Why a member cannot be expected to go on: it never started, or its last turn ended in an error. */
export function failureOf(member: Member): string | undefined {
  if (member.status === 'failed') return member.error ?? 'it could not be started';
  if (member.status === 'running' || member.lastTurn?.outcome !== 'error') return undefined;
  return member.lastTurn.error ?? 'its last turn ended in an error';
}
