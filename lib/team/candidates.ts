/** Who a task could go to, best first. */
import { sortBy } from 'remeda';
import { failureOf, isFree, isStopped, tasksHeldBy } from './members';
import type { Member, Task, Team } from './model';

export function rankCandidates(team: Team, task: Task): Member[] {
  const { members, tasks } = team;
  return sortBy(
    members.filter(({ assignable }) => assignable),
    (member) => member.id === task.ownerId,
    (member) => failureOf(member) !== undefined,
    (member) => member.role === 'lead',
    (member) => !isFree(member, team),
    // One that has stopped on tasks of its own would only stall another.
    (member) => isStopped(member),
    (member) => tasksHeldBy(tasks, member.id).length,
  );
}
