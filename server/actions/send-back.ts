/** Answers a reviewer's request for changes: reopen the task, give it to its last owner, and pass the note on. */
import type { Verdict } from '@/lib/team/verdicts';
import { FROM_A_PERSON, type FollowUp } from '@/lib/team/actions';
import { deriveTeam } from '@/lib/team/derive';
import type { Task } from '@/lib/team/model';
import { refusal, sendBackRefusal } from '@/lib/team/refusals';
import type { AssembledTeam } from '@/server/teams/assemble-team';
import { changeTask, type Services, type TaskResult } from './change-task';
import { perform } from './perform';

export async function sendBack(
  services: Services,
  team: AssembledTeam,
  { taskId, revision, reviewer, note }: Verdict,
): Promise<TaskResult<Task & { followUps: FollowUp[] }>> {
  const board = deriveTeam(team.record);
  const task = board.tasks.find(({ id }) => id === taskId);
  // dsh has no call for all three, so what would stop the second is ruled out before the first.
  const why =
    task?.revision === revision ? sendBackRefusal(board, task) : refusal('TEAM_TASK_STALE_REVISION');
  if (why) return { failure: { status: 'refused', ...why } };
  const ownerId = task?.ownerId ?? '';

  const reopened = await changeTask(services, team, { kind: 'reopen', taskId, expectedRevision: revision });
  if ('failure' in reopened) return reopened;
  const assigned = await changeTask(services, team, {
    kind: 'reassign',
    taskId,
    expectedRevision: reopened.task.revision,
    ownerId,
    reason: `${reviewer} asked for changes`,
  });
  if ('failure' in assigned) {
    const { failure } = assigned;
    return failure.status === 'refused'
      ? { failure: { status: 'refused', ...refusal('REOPENED_ONLY') } }
      : assigned;
  }

  const text = `${FROM_A_PERSON}\n${taskId} is now assigned to you again, because ${reviewer} reviewed it and asked for changes. Make them, and complete the task again. The review:\n${note}`;
  const outcome = await perform(services.journal, team, { kind: 'message', taskId, memberId: ownerId, text });
  return { task: { ...assigned.task, followUps: [{ kind: 'message', memberId: ownerId, outcome }] } };
}
