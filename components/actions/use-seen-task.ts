import { useState } from 'react';
import { useTeamScreen } from '@/components/state/team-context';
import type { Task } from '@/lib/team/model';

export interface SeenTask {
  /** The revision that is sent is the one that the operator has seen. Only they can move it on. */
  seen: Task;
  /** Missing once the task is deleted. */
  current?: Task;
  target: { teamId: string; taskId: string; expectedRevision: number };
  acceptCurrent: () => void;
}

export function useSeenTask(opened: Task): SeenTask {
  const { team } = useTeamScreen();
  const [seen, setSeen] = useState(opened);
  const current = team.tasks.find(({ id }) => id === seen.id);
  return {
    seen,
    current,
    target: { teamId: team.id, taskId: seen.id, expectedRevision: seen.revision },
    acceptCurrent: () => setSeen(current ?? seen),
  };
}
