import { useMutation, useQueryClient } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { errorCodeOf, explainActionError, useTRPC, type Outputs } from '@/components/api/trpc';
import { Button } from '@/components/ui/button';
import { WithCode } from '@/components/ui/code';
import { Notice } from '@/components/ui/notice';
import { Overlay } from '@/components/ui/overlay';
import { MAX_REASON_LENGTH } from '@/lib/team/actions';
import { nameOf } from '@/lib/team/members';
import type { Task, Team } from '@/lib/team/model';
import { describeChanges } from '@/lib/team/task-changes';
import { ChangeList } from './change-list';
import { OwnerPicker } from './owner-picker';

interface ReassignDialogProps {
  team: Team;
  task: Task;
  obstacleTo: (ownerId: string | null) => string | undefined;
  onClose: (reassigned?: Outputs['task']['reassign']) => void;
}

export function ReassignDialog({ team, task, obstacleTo, onClose }: ReassignDialogProps): ReactNode {
  const trpc = useTRPC();
  const queryClient = useQueryClient();
  // The revision that is sent is the one that the operator has seen. Only they can move it on.
  const [seen, setSeen] = useState(task);
  const [ownerId, setOwnerId] = useState<string | null>();
  const [notify, setNotify] = useState(true);
  const [interrupt, setInterrupt] = useState(false);
  const [reason, setReason] = useState('');
  const reassign = useMutation(
    trpc.task.reassign.mutationOptions({
      onSuccess: (reassigned) => onClose(reassigned),
      onSettled: () => void queryClient.invalidateQueries(trpc.team.journal.queryFilter()),
    }),
  );

  // While a request is out, a new revision is most likely its own.
  const stale = task.revision !== seen.revision && (reassign.isIdle || reassign.isError);
  const conflict = errorCodeOf(reassign.error) === 'CONFLICT';
  const obstacle = reassign.isPending ? undefined : obstacleTo(ownerId ?? null);
  const leaverId = seen.ownerId === ownerId ? undefined : seen.ownerId;
  const canInterrupt = leaverId !== undefined && leaverId !== team.id;
  const told = [ownerId, leaverId].flatMap((id) => (id ? nameOf(team.members, id) : []));
  const canSubmit = ownerId !== undefined && !stale && !obstacle && !reassign.isPending;

  function submit(): void {
    if (ownerId === undefined || !canSubmit) return;
    const request = { teamId: team.id, taskId: task.id, expectedRevision: seen.revision, ownerId, notify };
    reassign.mutate({ ...request, interrupt: interrupt && canInterrupt, reason: reason || undefined });
  }

  function acceptChange(): void {
    setSeen(task);
    reassign.reset();
  }

  return (
    <Overlay
      kind="dialog"
      eyebrow={`${seen.subject} · revision ${seen.revision}`}
      title={`${seen.ownerId ? 'Reassign' : 'Assign'} ${task.id}`}
      onClose={() => onClose()}
    >
      <form
        className="space-y-3"
        onSubmit={(event) => {
          event.preventDefault();
          submit();
        }}
      >
        <OwnerPicker team={team} task={seen} value={ownerId} onChange={setOwnerId} />
        <Checkbox
          checked={notify}
          onChange={setNotify}
          label={ownerId === undefined ? 'Tell the owners' : `Tell ${told.join(' and ')}`}
        >
          dsh wakes nobody by itself. The message is marked as yours.
        </Checkbox>
        {canInterrupt && (
          <Checkbox
            checked={interrupt}
            onChange={setInterrupt}
            label={`Interrupt ${nameOf(team.members, leaverId)}`}
          >
            Ends its current turn, if it is in one.
          </Checkbox>
        )}
        <input
          aria-label="Reason"
          placeholder="Reason (optional)"
          value={reason}
          maxLength={MAX_REASON_LENGTH}
          onChange={({ target }) => setReason(target.value)}
          className="h-8 w-full rounded-md border border-line-strong bg-surface px-2.5 placeholder:text-muted"
        />
        {stale && (
          <Notice role="alert" tone="warn">
            <p className="font-medium">
              {conflict
                ? 'Someone else changed this task first, so dsh refused your change.'
                : 'This task has changed since you opened it.'}
            </p>
            <ChangeList changes={describeChanges(seen, task, team.members)} />
            <Button className="mt-2" onClick={acceptChange}>
              Continue with revision {task.revision}
            </Button>
          </Notice>
        )}
        {reassign.error && !(conflict && stale) && (
          <Notice role="alert" tone="bad">
            <WithCode text={explainActionError(reassign.error)} />
          </Notice>
        )}
        {obstacle && !reassign.error && (
          <Notice role="alert">
            <WithCode text={obstacle} />
          </Notice>
        )}
        <div className="flex justify-end gap-2 pt-1">
          <Button onClick={() => onClose()}>Cancel</Button>
          <Button type="submit" variant="primary" disabled={!canSubmit} className="max-w-64">
            <span className="truncate">
              {reassign.isPending ? 'Asking dsh…' : submitLabel(team, ownerId)}
            </span>
          </Button>
        </div>
      </form>
    </Overlay>
  );
}

function submitLabel(team: Team, ownerId: string | null | undefined): string {
  if (ownerId === undefined) return 'Assign';
  if (ownerId === null) return 'Unassign';
  return ownerId === team.id ? 'Take over as Lead' : `Assign to ${nameOf(team.members, ownerId)}`;
}

interface CheckboxProps {
  label: string;
  checked: boolean;
  onChange: (checked: boolean) => void;
  children: ReactNode;
}

function Checkbox({ label, checked, onChange, children }: CheckboxProps): ReactNode {
  return (
    <label className="flex cursor-pointer items-start gap-2.5 px-3">
      <input
        type="checkbox"
        checked={checked}
        onChange={({ target }) => onChange(target.checked)}
        className="mt-0.5 ml-px shrink-0 accent-accent-solid"
      />
      <span className="min-w-0 wrap-anywhere">
        {label}
        <span className="block text-xs text-muted">{children}</span>
      </span>
    </label>
  );
}
