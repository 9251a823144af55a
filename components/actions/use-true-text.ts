import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { useTRPC } from '@/components/api/trpc';
import { useTeamScreen } from '@/components/team/team-context';
import { holdsMask } from '@/lib/team/edits';
import type { Task } from '@/lib/team/model';

/** The task with the text that dsh has. That is missing until it has been read, if the board has any of it masked. */
export function useTrueText(task: Task): { task?: Task; query: UseQueryResult<unknown, unknown> } {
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
