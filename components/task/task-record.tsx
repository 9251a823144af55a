import type { ReactNode } from 'react';
import { FindingList } from '@/components/evidence/finding-list';
import { useEvidence } from '@/components/state/use-audit';
import { WorkSections } from '@/components/evidence/work-sections';
import { useTeamScreen } from '@/components/state/team-context';
import { Pending } from '@/components/ui/pending';
import { TaskHistory } from '@/components/evidence/task-history';

/** What the logs hold on a task. A replay shows only its history up to then. */
export function TaskRecord({ taskId }: { taskId: string }): ReactNode {
  const { replayedAt } = useTeamScreen();
  const { data: evidence, isError } = useEvidence(taskId);
  if (!evidence) return <Pending failed={isError} />;
  return (
    <>
      {replayedAt === undefined && (
        <>
          <FindingList evidence={evidence} />
          <WorkSections evidence={evidence} />
        </>
      )}
      <TaskHistory evidence={evidence} />
    </>
  );
}
