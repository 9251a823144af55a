import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTRPC } from '@/components/api/trpc';
import { useObstacle, useTeamScreen } from '@/components/team/team-context';
import type { Transition } from '@/lib/team/actions';
import { graphOf } from '@/lib/team/graph';
import { ownerOf } from '@/lib/team/members';
import type { Task, Team } from '@/lib/team/model';
import { transitionRefusal } from '@/lib/team/refusals';
import { ActionDialog } from './action-dialog';
import { closeDialog } from './dialogs';
import { useSeenTask } from './use-seen-task';

export const TRANSITION_VERBS: Record<Transition, string> = {
  release: 'Release',
  complete: 'Complete',
  reopen: 'Reopen',
  delete: 'Delete',
};

export function TransitionDialog({
  task: opened,
  transition,
}: {
  task: Task;
  transition: Transition;
}): ReactNode {
  const { team } = useTeamScreen();
  const task = useSeenTask(opened);
  const request = useMutation(useTRPC().task[transition].mutationOptions({ onSuccess: closeDialog }));
  const verb = TRANSITION_VERBS[transition];
  return (
    <ActionDialog
      title={`${verb} ${opened.id}`}
      task={task}
      request={request}
      obstacle={useObstacle('board') ?? transitionRefusal(team, task.seen, transition)?.message}
      submitLabel={verb}
      onSubmit={() => request.mutate(task.target)}
    >
      <p>{effectOf(team, task.seen, transition)}</p>
    </ActionDialog>
  );
}

function effectOf({ tasks, members }: Team, task: Task, transition: Transition): string {
  const idsOf = (some: Task[]): string => some.map(({ id }) => id).join(', ');
  const untold =
    task.status === 'in_progress' ? ` ${ownerOf(members, task)} is neither told nor stopped.` : '';
  switch (transition) {
    case 'release':
      return `It goes back to pending, with no owner.${untold}`;
    case 'complete': {
      const unlocked = idsOf(graphOf(tasks).unlockedBy(task.id));
      return `It is marked as completed, and keeps its owner.${unlocked && ` That makes ${unlocked} ready.`}${untold}`;
    }
    case 'reopen': {
      const started = idsOf(
        tasks.filter(({ status, blockedBy }) => status !== 'pending' && blockedBy.includes(task.id)),
      );
      return `It goes back to pending, with no owner, and blocks its dependents again.${started && ` Work that has already built on it stays as it is: ${started}.`}`;
    }
    case 'delete':
      return `It leaves the board for good. Its history stays in the log.${untold}`;
  }
}
