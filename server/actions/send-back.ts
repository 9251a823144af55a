/** Answers a task's requests for changes: reopen the task, give it to its last owner, and pass them all on. */
import { isShallowEqual } from 'remeda';
import type { Action, FollowUp } from '@/lib/team/actions';
import { deriveTeam } from '@/lib/team/derive';
import { judgeVerdicts } from '@/lib/team/judge-verdicts';
import type { Task } from '@/lib/team/model';
import { refusal, sendBackRefusal, type Refusal } from '@/lib/team/refusals';
import { reviewersOf, reviewMessages } from '@/lib/team/review-text';
import { isOpenRequest, type Verdict } from '@/lib/team/verdicts';
import type { Verdicts } from '@/server/records/verdicts';
import type { AssembledTeam } from '@/server/teams/assemble-team';
import { changeTask, revisionOf, type TaskResult } from './change-task';
import type { Turn } from './turn';

export interface SendBackRequest {
  verdictId: string;
  /** What the Lead was shown. If either is given and no longer holds, nothing is done. */
  verdictIds?: string[];
  expectedRevision?: number;
}

/** All that are open on the task of this one, as typed. There are none unless it is among them. */
export function openRequestsWith(
  verdicts: Verdicts,
  { record, lead, reviews }: AssembledTeam,
  verdictId: string,
  atRevision = Infinity,
): Verdict[] {
  const open = judgeVerdicts(
    reviews,
    (taskId) => lead.state.revisions.get(taskId)?.filter(({ task }) => task.revision <= atRevision),
    () => [],
  ).filter(isOpenRequest);
  const taskId = open.find(({ id }) => id === verdictId)?.taskId;
  return open.filter((one) => one.taskId === taskId).map((one) => verdicts.asTyped(record.id, one.id) ?? one);
}

export async function sendBack(
  turn: Turn,
  verdicts: Verdicts,
  request: SendBackRequest,
): Promise<TaskResult<Task & { followUps: FollowUp[] }>> {
  const team = turn.team();
  const taskId = team.reviews.verdicts.find(({ id }) => id === request.verdictId)?.taskId ?? '';
  // A repeat has itself moved the task on, and takes only the steps that are left.
  const reopenedAt = await revisionReopenedBefore(turn, taskId);
  const revision = reopenedAt ?? team.lead.state.tasks.get(taskId)?.revision ?? 0;
  const requests = openRequestsWith(verdicts, team, request.verdictId, revision);
  const why = reopenedAt === undefined ? obstacleTo(team, requests, request) : undefined;
  if (why) return { failure: { status: 'refused', ...why } };
  const ownerId = revisionOf(team, taskId, revision)?.ownerId ?? '';

  const reopened = await changeTask(turn, reopening(taskId, revision));
  if ('failure' in reopened) return reopened;
  const assigned = await changeTask(turn, {
    kind: 'reassign',
    taskId,
    expectedRevision: reopened.task.revision,
    ownerId,
    reason: `${reviewersOf(requests)} asked for changes`,
  });
  if ('failure' in assigned) {
    const { failure } = assigned;
    return failure.status === 'refused'
      ? { failure: { status: 'refused', ...refusal('REOPENED_ONLY') } }
      : assigned;
  }

  const followUps: FollowUp[] = [];
  for (const text of reviewMessages(taskId, requests)) {
    const outcome = await turn.perform({ kind: 'message', taskId, memberId: ownerId, text });
    followUps.push({ kind: 'message', memberId: ownerId, outcome });
  }
  return { task: { ...assigned.task, followUps } };
}

const reopening = (taskId: string, expectedRevision: number): Action => ({
  kind: 'reopen',
  taskId,
  expectedRevision,
});

async function revisionReopenedBefore(turn: Turn, taskId: string): Promise<number | undefined> {
  for (const { task } of turn.team().lead.state.revisions.get(taskId) ?? [])
    if (task.status === 'completed' && (await turn.earlierOutcome(reopening(taskId, task.revision))))
      return task.revision;
  return undefined;
}

/** dsh has no call for all three steps, so what would stop the second is ruled out before the first. */
function obstacleTo(
  team: AssembledTeam,
  requests: Verdict[],
  { verdictIds, expectedRevision }: SendBackRequest,
): Refusal | undefined {
  const board = deriveTeam(team.record);
  const task = board.tasks.find(({ id }) => id === requests[0]?.taskId);
  if (!task) return refusal('VERDICT_SUPERSEDED');
  if (verdictIds && !isShallowEqual(new Set(verdictIds), new Set(requests.map(({ id }) => id))))
    return refusal('REQUESTS_CHANGED');
  if (task.revision !== (expectedRevision ?? task.revision)) return refusal('TEAM_TASK_STALE_REVISION');
  return task.status === 'completed' ? sendBackRefusal(board, task) : refusal('NOT_COMPLETED');
}
