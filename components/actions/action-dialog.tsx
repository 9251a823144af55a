/** What every action's dialog shares: it says why not before the click, and never loses what was typed. */
import { useEffect, useState, type ReactNode } from 'react';
import { errorCodeOf, explainActionError } from '@/components/api/trpc';
import { useDiscardDraft } from '@/components/state/dialog-drafts';
import { closeDialog } from '@/components/state/dialogs';
import { useTeamScreen } from '@/components/state/team-context';
import { Button } from '@/components/ui/button';
import { WithCode } from '@/components/ui/code';
import { Notice } from '@/components/ui/notice';
import { Overlay } from '@/components/ui/overlay';
import { t } from '@/lib/i18n/translate';
import { describeTitle } from '@/lib/team/describe';
import { refusal } from '@/lib/team/refusals';
import { ChangedNotice } from './changed-notice';
import type { SeenTask } from './use-seen-task';
import { useSubmitOnce, type Submit } from './use-submit-once';

interface ActionDialogProps {
  title: string;
  eyebrow?: string;
  /** The task that the action is on, if it is on one. */
  task?: SeenTask;
  request: { status: 'idle' | 'pending' | 'success' | 'error'; error: unknown; reset: () => void };
  obstacle?: string;
  submitLabel: string;
  /** Missing while the form is incomplete. */
  onSubmit?: Submit;
  /** Another way to end it, beside the main one. */
  other?: { label: string; onSubmit: Submit };
  /** Shown in place of the form once dsh has accepted. Without one, the dialog closes then. */
  result?: ReactNode;
  children: ReactNode;
}

export function ActionDialog({
  title,
  eyebrow,
  task,
  request,
  obstacle,
  submitLabel,
  onSubmit,
  other,
  result,
  children,
}: ActionDialogProps): ReactNode {
  const { team } = useTeamScreen();
  const [typed, setTyped] = useState(false);
  const submitOnce = useSubmitOnce(request);
  // While a request is out, a change on the board is most likely its own.
  const editable = request.status === 'idle' || request.status === 'error';
  const changed =
    editable && task?.current && task.current.revision !== task.seen.revision ? task.current : undefined;
  const deleted = task && !task.current ? refusal('TEAM_TASK_DELETED').message : undefined;
  const why = editable ? (deleted ?? obstacle) : undefined;
  const conflict = errorCodeOf(request.error) === 'CONFLICT';
  const failure = request.error && !(conflict && changed) ? explainActionError(request.error) : undefined;
  const isOpen = editable && !changed && !why;
  const submit = isOpen ? onSubmit : undefined;
  const isSending = request.status === 'pending';
  const discardDraft = useDiscardDraft();
  function discard(): void {
    discardDraft();
    closeDialog();
  }
  // An effect runs only while this dialog is open, so a late answer cannot close the next one.
  useEffect(() => {
    if (request.status !== 'success') return;
    discardDraft();
    if (!result) closeDialog();
  });

  return (
    <Overlay
      kind="dialog"
      title={title}
      eyebrow={
        <span className="line-clamp-2">
          {task ? task.seen.subject : (eyebrow ?? describeTitle(team.title))}
        </span>
      }
      onClose={() => {
        if (isSending) return;
        // Escape is easily pressed by habit. Cancel is not, so it does not ask.
        if (!typed || !editable) closeDialog();
        else if (confirm(t('Discard what you typed?'))) discard();
      }}
    >
      {request.status === 'success' && result ? (
        <div className="space-y-3">
          <div role="status">{result}</div>
          <div className="flex justify-end">
            <Button variant="primary" autoFocus onClick={closeDialog}>
              {t('Done')}
            </Button>
          </div>
        </div>
      ) : (
        <form
          className="space-y-3"
          onInput={({ target }) =>
            (target as Element).matches('textarea, input:not([type])') && setTyped(true)
          }
          onSubmit={(event) => {
            event.preventDefault();
            if (submit) submitOnce(submit);
          }}
          onKeyDown={(event) => {
            if (event.key !== 'Enter' || !(event.ctrlKey || event.metaKey)) return;
            event.preventDefault();
            event.currentTarget.requestSubmit();
          }}
        >
          {children}
          {task && changed && (
            <ChangedNotice
              seen={task.seen}
              current={changed}
              refused={conflict}
              onContinue={() => {
                task.acceptCurrent();
                request.reset();
              }}
            />
          )}
          {/* In a form that scrolls, the buttons stay in sight, and so does a short reason that stops them. */}
          <div className="sticky -bottom-5 -mx-5 -mt-2 -mb-5 space-y-3 bg-canvas px-5 pt-2 pb-4">
            {failure && failure !== why && (
              <Notice role="alert" tone="bad">
                <WithCode text={failure} />
              </Notice>
            )}
            {why && (
              <Notice role="alert" tone="warn">
                <WithCode text={why} />
              </Notice>
            )}
            <div className="flex justify-end gap-2 pt-1">
              <Button disabled={isSending} onClick={discard}>
                {t('Cancel')}
              </Button>
              {other && (
                <Button disabled={!isOpen} onClick={() => submitOnce(other.onSubmit)}>
                  {other.label}
                </Button>
              )}
              <Button type="submit" variant="primary" disabled={!submit} className="max-w-2/3">
                <span className="truncate">{isSending ? t('Sending…') : submitLabel}</span>
              </Button>
            </div>
          </div>
        </form>
      )}
    </Overlay>
  );
}
