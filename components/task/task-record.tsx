import type { ReactNode } from 'react';
import { OpenDiffsContext, useNewOpenDiffs } from '@/components/diff/open-diffs';
import { Account } from '@/components/evidence/account';
import { Checks } from '@/components/evidence/command-list';
import { FindingList } from '@/components/evidence/finding-list';
import { OtherWork } from '@/components/evidence/other-work';
import { TaskFiles } from '@/components/evidence/task-files';
import { TaskHistory } from '@/components/evidence/task-history';
import { useTeamScreen } from '@/components/state/team-context';
import { useEvidence } from '@/components/state/use-audit';
import { Pending } from '@/components/ui/pending';

/** What the logs hold on a task. A replay shows only its history up to then. */
export function TaskRecord({ taskId }: { taskId: string }): ReactNode {
  const { replayedAt } = useTeamScreen();
  const { data: evidence, isError } = useEvidence(taskId);
  const openDiffs = useNewOpenDiffs();
  if (!evidence) return <Pending failed={isError} />;
  return (
    <OpenDiffsContext value={openDiffs}>
      {replayedAt === undefined && (
        <>
          <FindingList evidence={evidence} />
          {evidence.task?.account !== undefined && <Account evidence={evidence} />}
          <Checks evidence={evidence} />
          <TaskFiles evidence={evidence} />
          <OtherWork evidence={evidence} />
        </>
      )}
      <TaskHistory evidence={evidence} />
    </OpenDiffsContext>
  );
}
