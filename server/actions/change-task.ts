/** Changes one task at the revision that the operator saw. A refusal is never retried. */
import type { Action, Failure } from '@/lib/team/actions';
import { taskDeriver } from '@/lib/team/derive';
import type { DatedTask, Task } from '@/lib/team/model';
import { cycleRefusal, type Refusal } from '@/lib/team/refusals';
import type { AssembledTeam } from '@/server/teams/assemble-team';
import type { Turn } from './turn';

export type TaskResult<T = Task> = { failure: Failure } | { task: T };

export async function changeTask(turn: Turn, action: Action, objection?: Refusal): Promise<TaskResult> {
  const outcome = await turn.perform(action, objection);
  // Whatever the answer, subscribers should have the board that it was based on before the caller has it.
  await turn.team().lead.log.refresh();
  const after = turn.team();
  if (outcome.status !== 'applied') {
    const isCycle =
      outcome.status === 'refused' &&
      outcome.code === 'TEAM_TASK_DEPENDENCY_CYCLE' &&
      action.kind === 'set_dependencies';
    return {
      failure: {
        ...outcome,
        ...(isCycle && cycleRefusal(after.record.tasks, action.taskId, action.blockedBy)),
      },
    };
  }

  // The logs are the only read path, so a revision that they do not show cannot be vouched for.
  const made = revisionOf(after, outcome.taskId, outcome.revision);
  if (!made) return { failure: { status: 'unconfirmed' } };
  // The view is of this very revision, though an agent may have moved the task on since.
  return { task: taskDeriver(after.record.tasks, after.record.membership)(made) };
}

export function revisionOf(
  { lead, nameOwner }: AssembledTeam,
  taskId = '',
  revision = 0,
): DatedTask | undefined {
  const found = lead.state.revisions.get(taskId)?.find(({ task }) => task.revision === revision);
  return found && nameOwner(found.task);
}
