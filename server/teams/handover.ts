/** dsh neither wakes a task's new owner nor stops its old one. These steps do, each by itself. */
import type { Action, ReassignRequest } from '@/lib/team/actions';
import { nameOf } from '@/lib/team/members';
import type { TeamRecord } from '@/lib/team/model';

export type HandoverStep = Extract<Action, { kind: 'interrupt' | 'message' }>;

/** dsh attributes the message to the Lead agent, so its text has to say otherwise. */
const FROM_A_PERSON = 'This is from a person using the Team dashboard, not from the Lead agent.';

export function handoverSteps(
  team: TeamRecord,
  request: ReassignRequest,
  previousOwnerId?: string,
): HandoverStep[] {
  const { taskId, ownerId, notify, interrupt, reason } = request;
  const leaverId = previousOwnerId === ownerId ? undefined : previousOwnerId;
  // The task is named by id alone: its text may hold a mask, which must never be written back into dsh.
  const message = (memberId: string, words: string): HandoverStep => {
    const text = [FROM_A_PERSON, words, ...(reason ? [`Reason: ${reason}`] : [])].join(' ');
    return { kind: 'message', taskId, memberId, text };
  };

  const steps: HandoverStep[] = [];
  if (interrupt && leaverId && leaverId !== team.id)
    steps.push({ kind: 'interrupt', taskId, memberId: leaverId });
  if (notify && ownerId) {
    steps.push(
      message(ownerId, `${taskId} is now assigned to you. Read it with team_task_get, and start on it.`),
    );
  }
  if (notify && leaverId) {
    const fate = ownerId ? `has been reassigned to ${nameOf(team.members, ownerId)}` : 'has been unassigned';
    steps.push(message(leaverId, `${taskId} ${fate}. Stop working on it.`));
  }
  return steps;
}
