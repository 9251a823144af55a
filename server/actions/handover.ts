/** dsh neither wakes a task's new owner nor stops its old one. These steps do, each by itself. */
import { assignmentNotice, FROM_A_PERSON, type Action, type ReassignRequest } from '@/lib/team/actions';
import { nameOf } from '@/lib/team/members';
import type { TeamRecord } from '@/lib/team/model';

export type HandoverStep = Extract<Action, { kind: 'interrupt' | 'message' }>;

export function handoverSteps(
  team: TeamRecord,
  request: ReassignRequest,
  previousOwnerId?: string,
): HandoverStep[] {
  const { taskId, ownerId, notify, notifyLead, interrupt, reason } = request;
  const leaverId = previousOwnerId === ownerId ? undefined : previousOwnerId;
  // The task is named by id alone: its text may hold a mask, which must never be written back into dsh.
  const message = (memberId: string, words: string): HandoverStep => {
    const text = `${FROM_A_PERSON}\n${words}${reason ? ` Reason: ${reason}` : ''}`;
    return { kind: 'message', taskId, memberId, text };
  };

  const steps: HandoverStep[] = [];
  if (interrupt && leaverId && leaverId !== team.id)
    steps.push({ kind: 'interrupt', taskId, memberId: leaverId });
  const fate = ownerId ? `has been reassigned to ${nameOf(team.members, ownerId)}` : 'has been unassigned';
  for (const id of new Set([...(notify ? [ownerId, leaverId] : []), notifyLead ? team.id : null])) {
    if (!id) continue;
    const words =
      id === ownerId
        ? assignmentNotice(taskId)
        : `${taskId} ${fate}.${id === leaverId ? ' Stop working on it.' : ''}`;
    steps.push(message(id, words));
  }
  return steps;
}
