import { skipToken, useMutation, useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { ActionDialog } from '@/components/actions/action-dialog';
import { closeDialog } from '@/components/state/dialogs';
import { ReassignResult } from '@/components/actions/reassign-result';
import { useSeenTask } from '@/components/actions/use-seen-task';
import { QueryState } from '@/components/api/query-state';
import { useTRPC } from '@/components/api/trpc';
import { useObstacle, useTeamScreen } from '@/components/state/team-context';
import { TextField } from '@/components/ui/fields';
import { Notice } from '@/components/ui/notice';
import { MAX_NAME_LENGTH, MAX_NOTE_LENGTH, standingVerdict, type Decision } from '@/lib/team/verdicts';
import { t } from '@/lib/i18n/translate';
import { ownerOf } from '@/lib/team/members';
import type { Task } from '@/lib/team/model';
import { previewBuiltOn } from '@/lib/team/previews';
import { refusal, sendBackRefusal } from '@/lib/team/refusals';

const NAME_PREFERENCE = 'reviewer-name';

export function VerdictDialog({
  task: opened,
  decision,
  onDone,
}: {
  task: Task;
  decision: Decision;
  onDone?: () => void;
}): ReactNode {
  const task = useSeenTask(opened);
  const { teamId, taskId, expectedRevision: revision } = task.target;
  const [reviewer, setReviewer] = useState(() => localStorage.getItem(NAME_PREFERENCE) ?? '');
  const [note, setNote] = useState('');
  const onSuccess = (): void => {
    localStorage.setItem(NAME_PREFERENCE, reviewer);
    closeDialog();
    onDone?.();
  };
  const review = useMutation(useTRPC().audit.review.mutationOptions({ onSuccess }));
  const accepts = decision === 'accepted';
  return (
    <ActionDialog
      title={
        accepts ? t('Accept {task}', { task: taskId }) : t('Request changes to {task}', { task: taskId })
      }
      task={task}
      request={review}
      obstacle={task.seen.status === 'completed' ? undefined : refusal('NOT_COMPLETED').message}
      submitLabel={accepts ? t('Accept') : t('Request changes')}
      onSubmit={(requestId) =>
        review.mutate({ teamId, requestId, taskId, revision, decision, reviewer, note })
      }
    >
      <TextField
        label={t('Note')}
        rows={4}
        required={!accepts}
        problem={accepts || note.trim() ? undefined : t('Say what has to change.')}
        value={note}
        maxLength={MAX_NOTE_LENGTH}
        onChange={setNote}
        hint={
          accepts
            ? t('Optional. Ctrl+Enter submits.')
            : t('What has to change. The Lead can send it to the task’s owner. Ctrl+Enter submits.')
        }
      />
      <TextField
        label={t('Your name')}
        required
        problem={reviewer.trim() ? undefined : t('Give a name. It is kept with the verdict.')}
        autoComplete="name"
        value={reviewer}
        maxLength={MAX_NAME_LENGTH}
        onChange={setReviewer}
      />
    </ActionDialog>
  );
}

export function SendBackDialog({ task: opened }: { task: Task }): ReactNode {
  const { team } = useTeamScreen();
  const task = useSeenTask(opened);
  const { audit } = useTRPC();
  const sendBack = useMutation(audit.sendBack.mutationOptions());
  const verdict = standingVerdict(task.seen);
  // The board has the note masked, and the Lead has to see what the agent will.
  const request = verdict ? { teamId: team.id, verdictId: verdict.id } : skipToken;
  const typed = useQuery(audit.verdictAsTyped.queryOptions(request, { staleTime: 'static', gcTime: 0 }));
  const superseded =
    verdict?.id !== task.current?.verdict?.id || !verdict ? refusal('VERDICT_SUPERSEDED') : undefined;
  const builtOn = previewBuiltOn(team, opened);
  const name = ownerOf(team.members, opened) ?? '';
  return (
    <ActionDialog
      title={t('Send {task} back', { task: opened.id })}
      task={task}
      request={sendBack}
      obstacle={useObstacle('board') ?? (superseded ?? sendBackRefusal(team, task.seen))?.message}
      submitLabel={t('Send back to {name}', { name })}
      onSubmit={
        typed.data &&
        ((requestId) => sendBack.mutate({ teamId: team.id, requestId, verdictId: typed.data.id }))
      }
      result={sendBack.data && <ReassignResult result={sendBack.data} />}
    >
      {typed.data ? (
        <>
          <p className="wrap-anywhere">
            {t('This reopens the task, assigns it to {name} again, and sends this note from {reviewer}:', {
              name,
              reviewer: typed.data.reviewer,
            })}
          </p>
          <blockquote className="border-l-2 pl-3 wrap-anywhere whitespace-pre-wrap">
            {typed.data.note}
          </blockquote>
        </>
      ) : (
        !superseded && <QueryState query={typed} loading={t('Loading…')} />
      )}
      {builtOn && <Notice tone="warn">{builtOn}</Notice>}
    </ActionDialog>
  );
}
