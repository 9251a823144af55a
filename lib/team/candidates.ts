/** Who work could go to, best first. */
import { sortBy } from 'remeda';
import { isAble, isFree, isStopped, isWaiting, tasksHeldBy } from './members';
import type { Member, Team } from './model';

export function rankCandidates(team: Team, leaverId?: string): Member[] {
  const { members, tasks } = team;
  return sortBy(
    members.filter(({ assignable }) => assignable),
    (member) => member.id === leaverId,
    (member) => !isAble(member),
    (member) => member.role === 'lead',
    (member) => !isFree(member, team),
    // One that has stopped on tasks of its own would only stall another.
    (member) => isStopped(member),
    (member) => tasksHeldBy(tasks, member.id).length,
  );
}

/** The one to preselect, or nobody if each would leave the work where it is. */
export function suggestOwner(team: Team, leaverId?: string): Member | undefined {
  const hasStalled = (member: Member): boolean =>
    team.attention.concat(team.snoozed).some(({ memberId }) => memberId === member.id) ||
    (isStopped(member) && tasksHeldBy(team.tasks, member.id).length > 0);
  return rankCandidates(team, leaverId).find(
    (member) => member.id !== leaverId && isAble(member) && !isWaiting(member) && !hasStalled(member),
  );
}
