import { deriveTasks } from '@/lib/team/derive';
import { ownerOf } from '@/lib/team/members';
import type { DatedTask, Team } from '@/lib/team/model';
import type { Revision } from './model';

/** The board as it stood at a time. It has no members, since what they are doing now says nothing of then. */
export function teamAt(team: Team, revisions: readonly Revision[], time: number): Team {
  const tasks = new Map<string, DatedTask>();
  for (const revision of revisions) if (revision.time <= time) tasks.set(revision.taskId, revision.task);
  const onBoard = [...tasks.values()]
    .filter(({ status }) => status !== 'deleted')
    .map((task) => ({ ...task, ownerName: ownerOf(team.members, task) }));
  return { ...team, tasks: deriveTasks(onBoard, team.membership), members: [], attention: [], snoozed: [] };
}
