/** Reassigns a task at the revision that the operator saw. A refusal is never retried. */
import type { FollowUp, Outcome, ReassignRequest } from '@/lib/team/actions';
import { deriveTasks } from '@/lib/team/derive';
import type { TaskRecord } from '@/lib/team/events';
import type { Task, TeamRecord } from '@/lib/team/model';
import type { Journal } from '@/server/records/journal';
import type { AssembledTeam } from './assemble-team';
import { handoverSteps } from './handover';
import type { TeamHub } from './hub';
import { perform } from './perform';

export type ReassignResult =
  { outcome: Exclude<Outcome, { status: 'applied' }> } | { task: Task & { followUps: FollowUp[] } };

export async function reassign(
  { hub, journal }: { hub: TeamHub; journal: Journal },
  team: AssembledTeam,
  request: ReassignRequest,
): Promise<ReassignResult> {
  const { teamId, taskId, expectedRevision, ownerId, reason } = request;
  const outcome = await perform(journal, team, {
    kind: 'reassign',
    taskId,
    expectedRevision,
    ownerId,
    reason,
  });
  // Whatever the answer, subscribers should have the board that it was based on before the caller has it.
  await team.lead.log.refresh();
  if (outcome.status !== 'applied') return { outcome };

  const after = hub.assemble(teamId) ?? team;
  const revisionOf = (revision: number): TaskRecord | undefined =>
    after.lead.state.revisions.get(taskId)?.find(({ task }) => task.revision === revision)?.task;
  const applied = revisionOf(expectedRevision + 1);
  const followUps: FollowUp[] = [];
  for (const step of handoverSteps(after.record, request, revisionOf(expectedRevision)?.ownerId)) {
    followUps.push({
      kind: step.kind,
      memberId: step.memberId,
      outcome: await perform(journal, after, step),
    });
  }
  // The logs are the only read path, so a revision that they do not show cannot be vouched for.
  return applied
    ? { task: { ...viewOf(after.nameOwner(applied), after.record), followUps } }
    : { outcome: { status: 'unconfirmed' } };
}

/** The view of this very revision, though an agent may have moved the task on since. */
function viewOf(task: TaskRecord, team: TeamRecord): Task {
  const [view] = deriveTasks([task, ...team.tasks.filter(({ id }) => id !== task.id)]);
  return view as Task;
}
