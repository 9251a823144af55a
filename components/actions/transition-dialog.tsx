import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTRPC } from '@/components/api/trpc';
import { useObstacle, useTeamScreen } from '@/components/state/team-context';
import { enumerate, joinSentences } from '@/lib/i18n/format';
import { t } from '@/lib/i18n/translate';
import type { Transition } from '@/lib/team/actions';
import { graphOf } from '@/lib/team/graph';
import { ownerOf } from '@/lib/team/members';
import type { Task, Team } from '@/lib/team/model';
import { previewBuiltOn } from '@/lib/team/previews';
import { transitionRefusal } from '@/lib/team/refusals';
import { ActionDialog } from './action-dialog';
import { useSeenTask } from './use-seen-task';

const WORDS = {
  release: { verb: 'Release', title: 'Release {task}' },
  complete: { verb: 'Complete', title: 'Complete {task}' },
  reopen: { verb: 'Reopen', title: 'Reopen {task}' },
  delete: { verb: 'Delete', title: 'Delete {task}' },
} as const;

export function transitionVerb(transition: Transition): string {
  return t(WORDS[transition].verb);
}

export function TransitionDialog({
  task: opened,
  transition,
}: {
  task: Task;
  transition: Transition;
}): ReactNode {
  const { team } = useTeamScreen();
  const task = useSeenTask(opened);
  const request = useMutation(useTRPC().task[transition].mutationOptions());
  return (
    <ActionDialog
      title={t(WORDS[transition].title, { task: opened.id })}
      task={task}
      request={request}
      obstacle={
        useObstacle('board') ?? transitionRefusal(team, task.current ?? task.seen, transition)?.message
      }
      submitLabel={transitionVerb(transition)}
      onSubmit={(requestId) => request.mutate({ ...task.target, requestId })}
    >
      <p>{effectOf(team, task.seen, transition)}</p>
    </ActionDialog>
  );
}

function effectOf(team: Team, task: Task, transition: Transition): string {
  const untold =
    task.status === 'in_progress' &&
    t('{name} is neither told nor stopped.', { name: ownerOf(team.members, task) ?? '' });
  switch (transition) {
    case 'release':
      return joinSentences(t('It goes back to pending, with no owner.'), untold);
    case 'complete': {
      const unlocked = enumerate(
        graphOf(team.tasks)
          .unlockedBy(task.id)
          .map(({ id }) => id),
      );
      return joinSentences(
        t('It is marked as completed, and keeps its owner.'),
        unlocked && t('That makes {tasks} ready.', { tasks: unlocked }),
        untold,
      );
    }
    case 'reopen':
      return joinSentences(
        t('It goes back to pending, with no owner, and blocks its dependents again.'),
        previewBuiltOn(team, task),
      );
    case 'delete':
      return joinSentences(t('It leaves the board for good. Its history stays in the log.'), untold);
  }
}
