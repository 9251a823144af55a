/** The files under review, with their comments: of one task, of one task since a verdict, or of the whole Team. */
import { keepPreviousData, skipToken, useQuery } from '@tanstack/react-query';
import { useCallback, useMemo, useState, type ReactNode } from 'react';
import { RETRY_ON_ERROR } from '@/components/api/stale-queries';
import { useTRPC } from '@/components/api/trpc';
import { useOpenDiffs } from '@/components/diff/open-diffs';
import type { Thread } from '@/components/diff/threads';
import { ChangedFiles } from '@/components/evidence/changed-files';
import { RecordingHint, TaskFiles } from '@/components/evidence/task-files';
import { useDrafts, useReviewerName } from '@/components/state/review-drafts';
import { useTeamScreen } from '@/components/state/team-context';
import { useAudit, type Evidence } from '@/components/state/use-audit';
import { Pending } from '@/components/ui/pending';
import { Toggles } from '@/components/ui/toggles';
import { t } from '@/lib/i18n/translate';
import { asOfTime, commentId, reviewerKey, type JudgedVerdict } from '@/lib/team/verdicts';

const NO_VERDICTS: JudgedVerdict[] = [];

/** With no task, those of every task. */
function useThreads(verdicts = NO_VERDICTS, taskId?: string): Thread[] {
  const [drafts] = useDrafts();
  return useMemo(
    () => [
      ...verdicts
        .filter(({ state, closure }) => state !== 'superseded' && !closure)
        .flatMap(({ id, reviewer, time, outdated, comments = [] }) =>
          comments.map((comment, at) => ({
            id: commentId(id, at),
            comment,
            verdict: { reviewer, time, outdated },
          })),
        ),
      ...drafts.filter((draft) => draft.taskId === (taskId ?? draft.taskId)),
    ],
    [verdicts, drafts, taskId],
  );
}

export function FilesOfTask({ evidence }: { evidence: Evidence }): ReactNode {
  const { task, verdicts } = evidence;
  const { id: teamId } = useTeamScreen().team;
  const [name] = useReviewerName();
  const latest = verdicts.filter(({ state }) => state !== 'superseded');
  const own = latest.findLast(({ reviewer }) => reviewerKey(reviewer) === reviewerKey(name));
  const base = own ?? latest.findLast(({ outdated }) => outdated);
  const review = base?.outdated ? base : undefined;
  const [chosen, choose] = useState<{ showsAll: boolean; after?: object }>();
  const { revealed } = useOpenDiffs();
  const { data: later, isError } = useQuery(
    useTRPC().audit.filesSince.queryOptions(
      review ? { teamId, verdictId: review.id } : skipToken,
      RETRY_ON_ERROR,
    ),
  );
  const threads = useThreads(verdicts, task?.id ?? '');
  // A finding can lead to a file that has not changed since.
  const isElsewhere =
    revealed !== undefined &&
    revealed !== chosen?.after &&
    ![...Object.values(later ?? {}).flat(), ...threads.map(({ comment }) => comment)].some(
      ({ path }) => path === revealed.path,
    );
  // Someone who has reviewed other work here, and not this, has not seen the rest.
  const showsAll = !review || isElsewhere || (chosen?.showsAll ?? (!own && name !== ''));
  const taskId = task?.status === 'completed' ? task.id : undefined;
  const taskFor = useCallback(() => taskId, [taskId]);
  if (!showsAll && !later) return <Pending failed={isError} />;
  return (
    <TaskFiles
      evidence={evidence}
      only={showsAll ? undefined : later}
      since={showsAll ? undefined : asOfTime(review)}
      threads={threads}
      taskFor={taskFor}
      markedAs={`${task?.id} ${showsAll ? '' : review.id}`}
    >
      {review && (
        <Toggles
          label={t('Changes to show')}
          options={[t('Since the review by {name}', { name: review.reviewer }), t('All changes')]}
          value={showsAll}
          onChange={(value) => choose({ showsAll: value, after: revealed })}
          className="w-fit"
        />
      )}
    </TaskFiles>
  );
}

export function FilesOfTeam(): ReactNode {
  const { id: teamId, tasks } = useTeamScreen().team;
  const audit = useAudit().data;
  const { data, isError } = useQuery(
    useTRPC().audit.teamFiles.queryOptions(
      { teamId },
      { ...RETRY_ON_ERROR, placeholderData: keepPreviousData },
    ),
  );
  const threads = useThreads(audit?.verdicts);
  const completedIds = tasks.flatMap(({ id, status }) => (status === 'completed' ? id : [])).join();
  const taskFor = useCallback(
    (ids: string[]) => ids.findLast((id) => completedIds.split(',').includes(id)),
    [completedIds],
  );
  if (!data || !audit) return <Pending failed={isError} />;
  const isEmpty = data.changes.length + data.writes.length + data.shellWrites.length === 0;
  return (
    <ChangedFiles
      title={t('Files changed')}
      aside={<RecordingHint recording={audit.recording} />}
      evidence={data}
      members={data.members}
      threads={threads}
      taskFor={taskFor}
      markedAs="team"
    >
      {isEmpty && (
        <p className="text-xs text-muted">
          {audit.recording === 'whole' ? t('No file was changed.') : t('None observed.')}
        </p>
      )}
    </ChangedFiles>
  );
}
