import { skipToken, useMutation, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { isShallowEqual } from 'remeda';
import { ActionDialog } from '@/components/actions/action-dialog';
import { ReassignResult } from '@/components/actions/reassign-result';
import { useSeenTask } from '@/components/actions/use-seen-task';
import { QueryState } from '@/components/api/query-state';
import { useTRPC } from '@/components/api/trpc';
import { Quote } from '@/components/diff/threads';
import { useObstacle, useTeamScreen } from '@/components/state/team-context';
import { Button } from '@/components/ui/button';
import { Notice } from '@/components/ui/notice';
import { t } from '@/lib/i18n/translate';
import { ownerOf } from '@/lib/team/members';
import type { Task } from '@/lib/team/model';
import { previewBuiltOn } from '@/lib/team/previews';
import { refusal, sendBackRefusal } from '@/lib/team/refusals';
import { isOpenRequest, placeOfComment, type Verdict } from '@/lib/team/verdicts';

const openIdsOf = (task?: Task): string[] => task?.verdicts?.filter(isOpenRequest).map(({ id }) => id) ?? [];

export function SendBackDialog({ task: opened }: { task: Task }): ReactNode {
  const { team } = useTeamScreen();
  const task = useSeenTask(opened);
  const { audit } = useTRPC();
  const sendBack = useMutation(audit.sendBack.mutationOptions());
  const [seenIds, currentIds] = [openIdsOf(task.seen), openIdsOf(task.current)];
  // The board has the notes masked, and the Lead has to see what the agent will.
  const asked = seenIds[0] ? { teamId: team.id, verdictId: seenIds[0], verdictIds: seenIds } : skipToken;
  const typed = useQuery(audit.verdictAsTyped.queryOptions(asked, { staleTime: 'static', gcTime: 0 }));
  const requests = typed.data?.requests;
  const hasOthers = currentIds.length > 0 && !isShallowEqual(seenIds, currentIds) && !sendBack.isPending;
  const why = currentIds.length === 0 ? refusal('VERDICT_SUPERSEDED') : sendBackRefusal(team, task.seen);
  const builtOn = previewBuiltOn(team, task.seen);
  const name = ownerOf(team.members, task.seen) ?? '';
  return (
    <ActionDialog
      title={t('Send {task} back', { task: opened.id })}
      task={task}
      request={sendBack}
      obstacle={useObstacle('board') ?? why?.message}
      submitLabel={t('Send back to {name}', { name })}
      onSubmit={
        typed.data && !hasOthers
          ? (requestId) =>
              sendBack.mutate({
                teamId: team.id,
                requestId,
                verdictId: typed.data.id,
                // The server sends these very ones, or nothing.
                verdictIds: typed.data.requests.map(({ id }) => id),
                expectedRevision: task.seen.revision,
              })
          : undefined
      }
      result={sendBack.data && <ReassignResult result={sendBack.data} />}
    >
      {hasOthers && task.current?.revision === task.seen.revision && (
        <Notice
          role="alert"
          tone="warn"
          action={<Button onClick={task.acceptCurrent}>{t('Show them')}</Button>}
        >
          {t('The open requests have changed.')}
        </Notice>
      )}
      {requests ? (
        <>
          <p className="wrap-anywhere">
            {t('This reopens the task, assigns it to {name} again, and sends all of this:', { name })}
          </p>
          {requests.map((request) => (
            <Request key={request.id} request={request} />
          ))}
        </>
      ) : (
        seenIds.length > 0 && <QueryState query={typed} loading={t('Loading…')} />
      )}
      {builtOn && <Notice tone="warn">{builtOn}</Notice>}
    </ActionDialog>
  );
}

function Request({
  request: { reviewer, note, comments = [], importedAt },
}: {
  request: Verdict;
}): ReactNode {
  return (
    <div className="space-y-1.5 border-l-2 pl-3 wrap-anywhere">
      <p className="text-xs font-medium">
        {reviewer}
        {importedAt !== undefined && ` (${t('imported')})`}
      </p>
      {note && <blockquote className="whitespace-pre-wrap">{note}</blockquote>}
      {comments.map((comment, at) => (
        <div key={at} className="space-y-1">
          <p className="font-mono text-xs">
            {placeOfComment(comment)} {comment.worktree}
          </p>
          <Quote comment={comment} />
          <p className="whitespace-pre-wrap">{comment.text}</p>
        </div>
      ))}
    </div>
  );
}
