/** Answers a reviewer's request for changes: reopen the task, give it to its last owner, and pass the note on. */
import type { Verdict } from '@/lib/team/verdicts';
import { FROM_A_PERSON, type FollowUp } from '@/lib/team/actions';
import { deriveTeam } from '@/lib/team/derive';
import type { Task } from '@/lib/team/model';
import { refusal, sendBackRefusal, type Refusal } from '@/lib/team/refusals';
import type { Verdicts } from '@/server/records/verdicts';
import type { AssembledTeam } from '@/server/teams/assemble-team';
import { changeTask, revisionOf, type TaskResult } from './change-task';
import type { Turn } from './turn';

/** As typed, if it is still its task's latest verdict. It is named, so that an agent gets the note that the Lead has read. */
export function requestForChanges(
  verdicts: Verdicts,
  { record }: AssembledTeam,
  verdictId: string,
): Verdict | undefined {
  const isLatest = record.tasks.some(({ verdict }) => verdict?.id === verdictId);
  const verdict = verdicts.asTyped(record.id, verdictId);
  return isLatest && verdict?.decision === 'changes-requested' ? verdict : undefined;
}

export async function sendBack(
  turn: Turn,
  verdicts: Verdicts,
  verdictId: string,
): Promise<TaskResult<Task & { followUps: FollowUp[] }>> {
  const team = turn.team();
  const verdict = verdicts.asTyped(team.record.id, verdictId);
  if (!verdict) return { failure: { status: 'refused', ...refusal('VERDICT_SUPERSEDED') } };
  const { taskId, revision, reviewer, note } = verdict;
  const reopen = { kind: 'reopen', taskId, expectedRevision: revision } as const;
  // A repeat has itself moved the task on, and takes only the steps that are left.
  const why = (await turn.earlierOutcome(reopen)) ? undefined : obstacleTo(verdicts, turn.team(), verdict);
  if (why) return { failure: { status: 'refused', ...why } };
  const ownerId = revisionOf(team, taskId, revision)?.ownerId ?? '';

  const reopened = await changeTask(turn, reopen);
  if ('failure' in reopened) return reopened;
  const assigned = await changeTask(turn, {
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
  const outcome = await turn.perform({ kind: 'message', taskId, memberId: ownerId, text });
  return { task: { ...assigned.task, followUps: [{ kind: 'message', memberId: ownerId, outcome }] } };
}

/** dsh has no call for all three steps, so what would stop the second is ruled out before the first. */
function obstacleTo(
  verdicts: Verdicts,
  team: AssembledTeam,
  { id, taskId, revision }: Verdict,
): Refusal | undefined {
  if (!requestForChanges(verdicts, team, id)) return refusal('VERDICT_SUPERSEDED');
  const board = deriveTeam(team.record);
  const task = board.tasks.find((one) => one.id === taskId);
  return task?.revision === revision ? sendBackRefusal(board, task) : refusal('TEAM_TASK_STALE_REVISION');
}
