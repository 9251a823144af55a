import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { useTRPC } from '@/components/api/trpc';
import { useTeamScreen } from '@/components/state/team-context';
import { holdsMask } from '@/lib/team/edits';
import type { Task } from '@/lib/team/model';
import type { SeenTask } from './use-seen-task';

type Query = UseQueryResult<unknown, unknown>;

interface TrueText {
  task: SeenTask;
  /** Whether `task.seen` still has the board's masked text. */
  masked: boolean;
  /** A read that is still out, or that has failed. */
  missing?: Query;
}

/** A dialog's task with the text that dsh has, in place of the masked text on the board. */
export function useTrueText(task: SeenTask): TrueText {
  const seen = useRevision(task.seen);
  const latest = useRevision(task.current ?? task.seen);
  const missing = [seen, latest].find((read) => !read.task)?.query;
  // A change to a secret shows only between the true texts, so the dialog is told of a change once it has them.
  const current = missing?.isPending ? task.seen : (latest.task ?? task.current);
  return {
    task: { ...task, seen: seen.task ?? task.seen, current: task.current && current },
    masked: !seen.task,
    missing,
  };
}

function useRevision(task: Task): { task?: Task; query: Query } {
  const { team } = useTeamScreen();
  const masked = holdsMask(task);
  const query = useQuery(
    useTRPC().task.text.queryOptions(
      { teamId: team.id, taskId: task.id, revision: task.revision },
      // A revision never changes, and a secret should not outlast the dialog.
      { enabled: masked, staleTime: 'static', gcTime: 0 },
    ),
  );
  return { task: masked ? query.data && { ...task, ...query.data } : task, query };
}
