import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { omit } from 'remeda';
import { ActionDialog } from '@/components/actions/action-dialog';
import { useSeenTask } from '@/components/actions/use-seen-task';
import { useTRPC } from '@/components/api/trpc';
import { type DialogRequest } from '@/components/state/dialogs';
import { useDraftNotes, useDrafts } from '@/components/state/review-drafts';
import { useEvidence } from '@/components/state/use-audit';
import { Checkbox, TextField } from '@/components/ui/fields';
import { Notice } from '@/components/ui/notice';
import { describeSeverity } from '@/lib/audit/describe';
import { say, t } from '@/lib/i18n/translate';
import { refusal } from '@/lib/team/refusals';
import { isOpenRequest, MAX_COMMENTS, placeOfComment, reviewerKey } from '@/lib/team/verdicts';
import { useNameField } from './name-field';
import { ReasonField, tooLong } from './waiver-dialogs';

export function VerdictDialog({
  task: opened,
  decision,
  asOf,
  onDone,
}: Extract<DialogRequest, { kind: 'verdict' }>): ReactNode {
  const task = useSeenTask(opened);
  const { teamId, taskId, expectedRevision: revision } = task.target;
  const { reviewer, field, remember } = useNameField();
  const [[notes, setNotes], [allDrafts, setDrafts]] = [useDraftNotes(), useDrafts()];
  const [typedNote, setNote] = useState(notes[taskId] || undefined);
  const drafts = allDrafts.filter((draft) => draft.taskId === taskId && draft.comment.text.trim() !== '');
  const [waivedIds, setWaivedIds] = useState<string[]>([]);
  const [reason, setReason] = useState('');
  const [keepComments, setKeepComments] = useState(true);
  const accepts = decision === 'accepted';

  const onSuccess = (): void => {
    remember();
    setNotes((all) => omit(all, [taskId]));
    setDrafts((all) => all.filter((draft) => draft.taskId !== taskId));
    onDone?.();
  };
  const review = useMutation(useTRPC().audit.review.mutationOptions({ onSuccess }));
  const findings =
    useEvidence(taskId).data?.findings.filter(
      ({ waiver, severity }) => accepts && !waiver && severity !== 'info',
    ) ?? [];
  const findingIds = findings.flatMap(({ id }) => (waivedIds.includes(id) ? id : []));
  const requests = task.current?.verdicts?.filter(isOpenRequest) ?? [];
  const own = requests.find((request) => reviewerKey(request.reviewer) === reviewerKey(reviewer));
  // A new request takes the place of the open one, whose note would be lost.
  const note = typedNote ?? (accepts ? undefined : own?.note) ?? '';
  const others = requests.filter((request) => request !== own).map((request) => request.reviewer);
  const obstacle =
    task.seen.status !== 'completed'
      ? refusal('NOT_COMPLETED').message
      : drafts.length > MAX_COMMENTS
        ? t('A verdict carries at most {max} comments. Delete some, or join them.', { max: MAX_COMMENTS })
        : drafts
            .map(
              ({ comment }) =>
                tooLong(comment.text) && `${placeOfComment(comment)}: ${tooLong(comment.text)}`,
            )
            .find(Boolean);

  return (
    <ActionDialog
      title={
        accepts ? t('Accept {task}', { task: taskId }) : t('Request changes to {task}', { task: taskId })
      }
      task={task}
      request={review}
      obstacle={obstacle}
      submitLabel={accepts ? t('Accept') : t('Request changes')}
      onSubmit={(requestId) =>
        review.mutate({
          teamId,
          requestId,
          taskId,
          revision,
          decision,
          reviewer,
          note,
          asOf,
          comments: drafts.map(({ comment }) => comment),
          keepComments: keepComments && !accepts,
          waive: findingIds.length > 0 ? { findingIds, reason } : undefined,
        })
      }
    >
      <TextField
        label={t('Note')}
        rows={4}
        problem={accepts || note.trim() || drafts.length > 0 ? tooLong(note) : t('Say what has to change.')}
        value={note}
        onChange={(text) => (setNote(text), setNotes((all) => ({ ...all, [taskId]: text })))}
        hint={
          accepts
            ? t('Optional. Ctrl+Enter submits.')
            : t('What has to change. The Lead can send it to the task’s owner. Ctrl+Enter submits.')
        }
      />
      {field}
      {drafts.length > 0 && (
        <div className="text-xs">
          <p className="mb-1 font-medium">
            {t('{count, plural, one {# comment goes} other {# comments go}} with it', {
              count: drafts.length,
            })}
          </p>
          {drafts.map(({ id, comment }) => (
            <p key={id} className="truncate text-muted">
              <span className="font-mono text-ink">{placeOfComment(comment)}</span> {comment.text}
            </p>
          ))}
        </div>
      )}
      {findings.length > 0 && (
        <fieldset className="space-y-1.5">
          <legend className="mb-1 text-xs font-medium">
            {t('Waive findings, so that they no longer fail the gate')}
          </legend>
          {findings.map((finding) => (
            <Checkbox
              key={finding.id}
              label={say(finding)}
              hint={describeSeverity(finding.severity)}
              checked={waivedIds.includes(finding.id)}
              onChange={(checked) =>
                setWaivedIds([
                  ...waivedIds.filter((id) => id !== finding.id),
                  ...(checked ? [finding.id] : []),
                ])
              }
            />
          ))}
          {findingIds.length > 0 && <ReasonField value={reason} onChange={setReason} />}
        </fieldset>
      )}
      {own && <Notice>{t('This takes the place of your open request for changes.')}</Notice>}
      {own?.commentCount !== undefined && !accepts && (
        <Checkbox
          label={t('Keep its comments')}
          hint={t('{count, plural, one {# comment} other {# comments}} on lines.', {
            count: own.commentCount,
          })}
          checked={keepComments}
          onChange={setKeepComments}
        />
      )}
      {accepts && others.length > 0 && (
        <Notice tone="warn">
          {t('The request for changes from {names} stays open.', { names: others })}
        </Notice>
      )}
    </ActionDialog>
  );
}
